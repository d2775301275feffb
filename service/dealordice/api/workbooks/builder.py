"""Builds a workbook off the event loop, a few rows at a time, and sends it."""

import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import IO, NamedTuple

from starlette.responses import Response

from dealordice.api.responses import XLSX, PiecewiseResponse
from dealordice.api.services import Services
from dealordice.api.workbooks.fields import Fact, heading, in_words
from dealordice.api.workbooks.file import Cell, Line, WorkbookFile
from dealordice.api.workbooks.naming import content_disposition
from dealordice.engine.kind import Json
from dealordice.errors import Unavailable
from dealordice.solver_queue import RunQuickly
from dealordice.streams.downloads import PIECE_BYTES

_LINES_PER_TURN = 200

logger = logging.getLogger(__name__)


class Table(NamedTuple):
    name: str
    fields: Sequence[str]
    currency: str


class Builder:
    """Sheets appear in the order in which they are first added to."""

    def __init__(self, file: WorkbookFile, run: RunQuickly) -> None:
        self._file, self._run = file, run
        self._started: set[str] = set()
        self._unwritten: list[Line] = []

    async def add_rows(self, table: Table, rows: Iterable[Mapping[str, object]] = ()) -> None:
        cells = ([Cell(field, in_words(field, row.get(field))) for field in table.fields] for row in rows)
        await self._add(table, cells)

    async def add_facts(self, sheet: str, currency: str, facts: Iterable[Fact]) -> None:
        cells = (
            [Cell("fact", heading(field)), Cell(field, in_words(field, value)), Cell("label", label)]
            for field, value, label in facts
        )
        await self._add(Table(sheet, ("fact", "value", "label"), currency), cells)

    async def finish(self) -> IO[bytes]:
        await self._write()
        return await self._run(self._file.finish)

    async def _add(self, table: Table, rows: Iterable[Sequence[Cell]]) -> None:
        if table.name not in self._started:
            self._started.add(table.name)
            headings = [Cell("heading", heading(field)) for field in table.fields]
            self._unwritten.append(Line(table.name, table.currency, headings))
        for cells in rows:
            self._unwritten.append(Line(table.name, table.currency, cells))
            if len(self._unwritten) >= _LINES_PER_TURN:
                await self._write()

    async def _write(self) -> None:
        lines, self._unwritten = self._unwritten, []
        await self._run(self._file.write, lines)


Fill = Callable[[Builder], Awaitable[Json]]
"""Adds the sheets, and gives the view of the game or the room that they are about."""


def workbook_response(services: Services, address: str, fill: Fill, what: str) -> Response:
    """`fill` is called once it is this workbook's turn. Nothing is sent until it ends, so it may refuse."""

    async def fill_and_name(book: Builder) -> None:
        response.headers["Content-Disposition"] = content_disposition(what, await fill(book))

    response: Response = PiecewiseResponse(_pieces(services, address, fill_and_name), XLSX)
    return response


async def _pieces(
    services: Services, address: str, fill: Callable[[Builder], Awaitable[None]]
) -> AsyncGenerator[bytes]:
    queue, file = services.solvers.workbooks, WorkbookFile()
    with queue.holding(address, discard=file.discard):
        try:
            async with queue.building(address):
                builder = Builder(file, partial(queue.run, address))
                await fill(builder)
                output = await builder.finish()
        except OSError as error:
            logger.error("A workbook could not be written to the temporary folder: %s", error)
            raise Unavailable("The server could not write the workbook. Retry, or ask for CSV.") from error
        while piece := output.read(PIECE_BYTES):
            yield piece
            await services.downloads.wait_turn()
