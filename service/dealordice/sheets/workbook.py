"""Reads an .xlsx workbook, and trusts none of the sizes that it declares."""

import io
import re
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from locale import windows_locale
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader

from dealordice.errors import InvalidChoice
from dealordice.sheets.rows import TOO_LARGE, WRONG_KIND, Limits, Number, Row, Table, tidy

MAX_UNZIPPED_BYTES = 4 * 2**20
_LAST_ROW = 2**20  # Excel's
_FORMAT_PART = re.compile(
    r'\[\$(?P<sign>[^\]-]*)-?(?P<place>[^\]]*)\]|"(?P<quoted>[^"]*)"|\\(?P<escaped>.)'
    r"|\[[^\]]*\]|[_*].|(?i:general|e[+-])|[0#?.,/@]"  # These show nothing but the number.
)
# A program that writes a formula may not work it out. openpyxl would give that cell as an empty one.
_UNSAVED_FORMULA = re.compile(rb'(<c r="\w+")(?: s="\d+")?><f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>')
_AS_AN_ERROR = rb'\1 t="e"><v>#Formula with no saved value!</v></c>'


class _Archive(zipfile.ZipFile):
    """Counts the work of reading, since a small file can name one part, or one far cell, many times."""

    bytes_left, tags_left, cells_left = 2 * MAX_UNZIPPED_BYTES, 200_000, 2 * _LAST_ROW

    def spend(self, xml: bytes = b"", cells: int = 0) -> None:
        self.bytes_left -= len(xml)
        self.tags_left -= xml.count(b"<")
        self.cells_left -= cells
        if min(self.bytes_left, self.tags_left, self.cells_left) < 0:
            raise InvalidChoice(TOO_LARGE, "too_long")

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        if self.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InvalidChoice(
                WRONG_KIND, "wrong_type"
            )  # zipfile would unpack any other kind with no bound.
        with super().open(name) as part:
            xml = part.read(MAX_UNZIPPED_BYTES)
        self.spend(xml)
        return io.BytesIO(_UNSAVED_FORMULA.sub(_AS_AN_ERROR, xml))


def table_of_workbook(data: bytes, limits: Limits, worksheet: str | None) -> Table:
    """The rows of the named worksheet, or of the first that has any."""
    try:
        archive = _Archive(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise InvalidChoice(TOO_LARGE, "too_long")
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.archive = archive
        reader.read()
        visible = {
            each.title: _rows(each, archive) for each in reader.wb.worksheets if each.sheet_state == "visible"
        }
        filled = {name: chain([first], rows) for name, rows in visible.items() if (first := next(rows, None))}
        if worksheet is not None and worksheet not in filled:
            raise InvalidChoice(f'The workbook has no rows in a worksheet called "{worksheet}".')
        return Table(limits.take(filled.get(worksheet or next(iter(filled), ""), [])), list(filled))
    except Exception as error:  # openpyxl has no one error for a file that is damaged, or of another kind.
        refusals = (each for each in (error, error.__cause__) if isinstance(each, InvalidChoice))
        raise next(refusals, InvalidChoice(WRONG_KIND, "wrong_type")) from None


def _rows(worksheet: Any, archive: _Archive) -> Iterator[Row]:
    # Each row is then as wide as its last cell. A `max_col` would drop the cells past it in silence.
    worksheet.reset_dimensions()
    for line, cells in enumerate(worksheet.iter_rows(max_row=_LAST_ROW + 1), 1):
        archive.spend(cells=len(cells) + 1)
        if line > _LAST_ROW:
            raise InvalidChoice(TOO_LARGE, "too_long")
        if any(texts := ["" if cell.value is None else _text(cell) for cell in cells]):
            yield Row(line, texts, is_bold=any(cell.font.b for cell in cells if cell.value is not None))


def _text(cell: Any) -> str:
    if cell.data_type != "n":
        return tidy(str(cell.value).removesuffix(" 00:00:00"))
    unit = _unit(cell.number_format[:255])
    number = Decimal(f"{cell.value * (100 if unit == '%' else 1):.15g}")  # Excel keeps 15 digits.
    return Number(f"{number:f} {unit}".strip())


def _unit(number_format: str) -> str:
    """All that a format shows beside the digits, so that the caller can read it or ask about it."""
    sections = number_format.replace("_)_(", "_);_(").split(";")  # openpyxl's format 44 lacks its semicolons.
    units = []
    for section in sections if re.search(r"\[[<>=]", number_format) else sections[:1]:
        if not re.search(r"[0#],+(?![0#,])", section):  # Shown in thousands, the unit would mislead.
            units.append(tidy(_FORMAT_PART.sub(_shown, section)).strip("-+(), "))
    return " ".join(dict.fromkeys(units))


def _shown(part: re.Match[str]) -> str:
    """Many countries share $ and ¥, so each takes the country that its format names, as in "AU$"."""
    if part["sign"] in ("$", "¥") and (place := part["place"]):
        is_numbered = re.fullmatch("[0-9A-Fa-f]+", place)
        language = windows_locale.get(int(place[-4:], 16), "XX") if is_numbered else place
        return language[-2:].upper() + part["sign"]
    return part["sign"] or part["quoted"] or part["escaped"] or ""
