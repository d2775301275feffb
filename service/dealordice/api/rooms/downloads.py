"""A room's standings, series and transcript, in small parts."""

import zlib
from collections.abc import AsyncGenerator, Iterator, Sequence
from itertools import starmap
from typing import Any

from pydantic_core import from_json, to_json

from dealordice.api.games import transcripts
from dealordice.engine.games import Games
from dealordice.engine.kind import Json
from dealordice.rooms.requests import MAX_SEATS
from dealordice.rooms.rows import Standing
from dealordice.rooms.series import finished_rooms
from dealordice.rooms.service import Rooms
from dealordice.rooms.views import Room, ranked
from dealordice.spreadsheet import csv_header, csv_lines

_STANDINGS_COLUMNS = (
    "number", "name", "rank", "score", "label", "outcome", "game", "currency", "room_id", "room_title",
    "took_part", "chips_added",
)  # fmt: skip
_SERIES_COLUMNS = ("number", "name", "rank", "score", "played", "currency", "room_id", "room_title")
_ROWS_PER_BLOCK = 100


def packed(rows: Sequence[Any]) -> Iterator[Any]:
    """Compresses rows that were all read at once, so that a slow reader holds little memory."""
    blocks = [
        zlib.compress(to_json(rows[start : start + _ROWS_PER_BLOCK]), 1)
        for start in range(0, len(rows), _ROWS_PER_BLOCK)
    ]
    return (row for block in blocks for row in from_json(zlib.decompress(block)))


async def _standings(
    rooms: Rooms[Any], room_id: str, offset: int = 0, limit: int = MAX_SEATS
) -> tuple[Room[Any], Iterator[tuple[Standing, int]]]:
    room, rows, first_rank = await rooms.standings(room_id, offset, limit)
    return room, ranked(map(Standing._make, packed(rows)), offset, first_rank)


async def standings_page(rooms: Rooms[Any], room_id: str, offset: int, limit: int) -> AsyncGenerator[bytes]:
    room, rows = await _standings(rooms, room_id, offset, limit)
    yield b'{"items":['
    for place, (row, rank) in enumerate(rows):
        yield b"," * bool(place) + to_json(room.row_view(row, rank))
    yield b'],"total":%d}' % room.row.seats


async def standings_csv(rooms: Rooms[Any], room_id: str, excel: bool) -> AsyncGenerator[bytes]:
    room, rows = await _standings(rooms, room_id)
    for line in _csv(room, _STANDINGS_COLUMNS, starmap(room.row_view, rows), excel):
        yield line


async def _series(
    rooms: Rooms[Any], room_id: str, offset: int = 0, limit: int = MAX_SEATS
) -> tuple[Room[Any], Iterator[Json]]:
    room, rows = await rooms.series(room_id, offset, limit)
    return room, packed(rows)


async def series_page(rooms: Rooms[Any], room_id: str, offset: int, limit: int) -> AsyncGenerator[bytes]:
    room, rows = await _series(rooms, room_id, offset, limit)
    yield b'{"rooms":%d,"items":[' % finished_rooms(room)
    for place, row in enumerate(rows):
        yield b"," * bool(place) + to_json(row)
    yield b'],"total":%d}' % room.row.seats


async def series_csv(rooms: Rooms[Any], room_id: str, excel: bool) -> AsyncGenerator[bytes]:
    room, rows = await _series(rooms, room_id)
    for line in _csv(room, _SERIES_COLUMNS, rows, excel):
        yield line


def _csv(room: Room[Any], columns: Sequence[str], rows: Iterator[Json], excel: bool) -> Iterator[bytes]:
    of_room = {"currency": room.state.currency, "room_id": room.row.id, "room_title": room.row.title}
    yield csv_header(columns, excel=excel).encode()
    for row in rows:
        yield csv_lines(columns, [{**row, **of_room}]).encode()


async def transcript(rooms: Rooms[Any], games: Games[Any], room_id: str) -> AsyncGenerator[bytes]:
    room, rows = await _standings(rooms, room_id)
    yield b'{"room":%b,"seats":[' % to_json(room.view())
    for place, (row, rank) in enumerate(rows):
        seat = b"," * bool(place) + to_json(room.row_view(row, rank))
        if row.game_id is None:
            yield seat
            continue
        yield b'%b,"scored_version":%d,"transcript":' % (seat.removesuffix(b"}"), row.game_version or 0)
        async for part in transcripts.as_json(games, await games.read(row.game_id)):
            yield part
        yield b"}"
    yield b'],"events":['
    async for events in rooms.log(room.row):
        yield events.encode()
    yield b"]}"
