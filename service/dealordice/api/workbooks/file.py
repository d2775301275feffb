"""Writes a workbook through temporary files, so that its size costs no memory. Every method blocks."""

import traceback
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from dealordice.api.workbooks.fields import MONEY, TIMES
from dealordice.money import format_money
from dealordice.solver_queue.scratch import scratch_folder

_TIME_FORMAT = "yyyy-mm-dd hh:mm:ss"
_MAX_WIDTH = 70  # in characters. Only text is ever longer, and it is all still in its cell.
_MARGIN = 3  # for bold headings, and for fonts that are wider than Excel's


class Cell(NamedTuple):
    field: str  # It says whether the value is money or a time.
    value: object


class Line(NamedTuple):
    """A sheet's first line is its headings."""

    sheet: str
    currency: str
    cells: Sequence[Cell]


class _Sheet:
    def __init__(self, worksheet: Any, columns: int) -> None:
        self.worksheet, self.next_row, self.widths = worksheet, 0, [0] * columns


class WorkbookFile:
    def __init__(self) -> None:
        self._temporary = ExitStack()
        self._book: Any = None
        self._sheets: dict[str, _Sheet] = {}
        self._styles: dict[str, Any] = {}  # by number format

    def write(self, lines: Iterable[Line]) -> None:
        for line in lines:
            sheet = self._sheets.get(line.sheet) or self._add_sheet(line.sheet, len(line.cells))
            for column, cell in enumerate(line.cells):
                if cell.value not in (None, ""):
                    width = self._write_cell(sheet, column, cell, line.currency)
                    sheet.widths[column] = max(sheet.widths[column], width)
            sheet.next_row += 1

    def finish(self) -> IO[bytes]:
        """The whole workbook, which can be read until `discard`."""
        for sheet in self._sheets.values():
            for column, width in enumerate(sheet.widths):
                sheet.worksheet.set_column(column, column, min(width, _MAX_WIDTH) + _MARGIN)
        try:
            self._book.close()
        except FileCreateError as error:
            cause: OSError = error.args[0]
            _close_archive(cause)
            raise cause from None
        self._output.seek(0)
        return self._output

    def discard(self) -> None:
        """Removes the temporary files, at any stage. Windows removes only those that are closed."""
        for sheet in self._sheets.values():
            for file in (sheet.worksheet.row_data_fh, sheet.worksheet.fh):
                with suppress(OSError):  # On a full disk it closes all the same.
                    file.close()
        with suppress(OSError):
            self._temporary.close()

    def _open(self) -> None:
        folder = self._temporary.enter_context(scratch_folder())
        self._output = self._temporary.enter_context(TemporaryFile(dir=folder))  # noqa: SIM115
        self._book = Workbook(
            self._output, {"constant_memory": True, "tmpdir": folder, "remove_timezone": True}
        )
        self._heading_style = self._book.add_format({"bold": True, "bottom": 1, "align": "center"})
        self._text_style = self._book.add_format({"num_format": "@", "indent": 1})

    def _add_sheet(self, name: str, columns: int) -> _Sheet:
        if self._book is None:
            self._open()
        sheet = self._sheets[name] = _Sheet(self._book.add_worksheet(name), columns)
        sheet.worksheet.freeze_panes(1, 0)
        return sheet

    def _write_cell(self, sheet: _Sheet, column: int, cell: Cell, currency: str) -> int:
        """Gives the width that it needs."""
        worksheet, row, value = sheet.worksheet, sheet.next_row, cell.value
        if isinstance(value, bool):
            worksheet.write_boolean(row, column, value)
            return len("VERDADERO")  # It is shown in the reader's language.
        if isinstance(value, int | float) and cell.field in MONEY:
            # As in the game's messages, only an amount that has cents shows any.
            symbol, cents = format_money(0, currency).removesuffix("0"), ".00" if value % 1 else ""
            worksheet.write_number(row, column, value, self._style(f'"{symbol}"#,##0{cents}'))
            return len(f"{symbol}{value:,.0f}{cents}")
        if isinstance(value, int | float):
            worksheet.write_number(row, column, value)
            return len(str(value))
        if cell.field in TIMES:
            time = datetime.fromisoformat(str(value))
            worksheet.write_datetime(row, column, time, self._style(_TIME_FORMAT))
            return len(_TIME_FORMAT)
        text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        worksheet.write_string(row, column, text, self._text_style if row else self._heading_style)
        return cell_len(text)

    def _style(self, number_format: str) -> Any:
        if number_format not in self._styles:
            self._styles[number_format] = self._book.add_format({"num_format": number_format})
        return self._styles[number_format]


def _close_archive(error: OSError) -> None:
    """XlsxWriter leaves its archive open. Left to the collector, a second failure would print a traceback."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for value in frame.f_locals.values():
            if isinstance(value, ZipFile):
                with suppress(OSError):
                    value.close()
