"""A room's standings, series and teams, in small parts."""

import zlib
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from dealordice.engine.kind import Json
from dealordice.rooms import teams
from dealordice.rooms.ranking import ranked
from dealordice.rooms.requests import MAX_SEATS
from dealordice.rooms.rows import Standing
from dealordice.rooms.schemas import Series, Standings
from dealordice.rooms.series import finished_rooms, series_rows
from dealordice.rooms.service import Rooms
from dealordice.rooms.views import Room
from dealordice.spreadsheet import csv_header, csv_lines

_STANDINGS_COLUMNS = (
    "number", "name", "rank", "score", "label", "outcome", "game", "currency", "room_id", "room_title",
    "took_part", "chips_added", "balance", "rebuys", "team", "team_name",
)  # fmt: skip
_SERIES_COLUMNS = ("number", "name", "rank", "score", "played", "currency", "room_id", "room_title")
_TEAM_COLUMNS = (
    "number", "name", "rank", "score", "seats", "series_score", "currency", "room_id", "room_title",
)  # fmt: skip
_ROWS_PER_BLOCK = 100

_Rows = tuple[Room[Any], Iterator[Json]]


def packed(rows: Sequence[Any]) -> Iterator[Any]:
    """Compresses rows that were all read at once, so that a slow reader holds little memory."""
    blocks = [
        zlib.compress(to_json(rows[start : start + _ROWS_PER_BLOCK]), 1)
        for start in range(0, len(rows), _ROWS_PER_BLOCK)
    ]
    return (row for block in blocks for row in from_json(zlib.decompress(block)))


async def ranked_standings(
    rooms: Rooms[Any], room_id: str, offset: int = 0, limit: int = MAX_SEATS
) -> tuple[Room[Any], Iterator[tuple[Standing, int | None]]]:
    room, rows, first_rank = await rooms.standings(room_id, offset, limit)
    return room, ranked(map(Standing._make, packed(rows)), offset, first_rank)


async def _standings_rows(rooms: Rooms[Any], room_id: str, offset: int, limit: int) -> _Rows:
    room, rows = await ranked_standings(rooms, room_id, offset, limit)
    return room, starmap(room.row_view, rows)


async def _series_rows(rooms: Rooms[Any], room_id: str, offset: int, limit: int) -> _Rows:
    room, rows = await rooms.look(room_id, lambda tx: (tx.room, series_rows(tx, offset, limit)))
    return room, packed(rows)


class SeatTable(NamedTuple):
    """A table with a row for each seat, which is read in pages as JSON, or whole as CSV."""

    name: str
    description: str
    model: Any
    columns: Sequence[str]
    read: Callable[[Rooms[Any], str, int, int], Awaitable[_Rows]]
    fields_before_items: Callable[[Room[Any]], bytes] = lambda _: b""

    async def page(self, rooms: Rooms[Any], room_id: str, offset: int, limit: int) -> AsyncGenerator[bytes]:
        room, rows = await self.read(rooms, room_id, offset, limit)
        yield b'{%b"items":[' % self.fields_before_items(room)
        for place, row in enumerate(rows):
            yield b"," * bool(place) + to_json(row)
        yield b'],"total":%d}' % room.row.seats

    async def csv(self, rooms: Rooms[Any], room_id: str, excel: bool) -> AsyncGenerator[bytes]:
        room, rows = await self.read(rooms, room_id, 0, MAX_SEATS)
        for line in _csv(room, self.columns, with_team_names(room, rows), excel):
            yield line


async def teams_csv(rooms: Rooms[Any], room_id: str, token: str | None, excel: bool) -> AsyncGenerator[bytes]:
    room = await rooms.read(room_id, token)
    yield b"".join(_csv(room, _TEAM_COLUMNS, room.view()["teams"], excel))


def _csv(room: Room[Any], columns: Sequence[str], rows: Iterable[Json], excel: bool) -> Iterator[bytes]:
    of_room = {"currency": room.state.currency, "room_id": room.row.id, "room_title": room.row.title}
    yield csv_header(columns, excel=excel).encode()
    for row in rows:
        yield csv_lines(columns, [{**row, **of_room}]).encode()


def with_team_names(room: Room[Any], rows: Iterable[Json]) -> Iterator[Json]:
    names = dict(enumerate(teams.names_of(room.row), 1))
    return ({**row, "team_name": names.get(row.get("team", 0))} for row in rows)


SEAT_TABLES = (
    SeatTable("standings", "Every seat, by score.", Standings, _STANDINGS_COLUMNS, _standings_rows),
    SeatTable(
        "series",
        "Every seat's total over the series, up to this room. An unfinished room adds nothing.",
        Series,
        _SERIES_COLUMNS,
        _series_rows,
        lambda room: b'"rooms":%d,' % finished_rooms(room),
    ),
)
