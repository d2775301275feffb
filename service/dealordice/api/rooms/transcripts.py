"""A room's transcript, in small parts: the whole of it, or what one seat or a watcher may see."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from dealordice.api.games import transcripts
from dealordice.api.rooms.downloads import ranked_standings
from dealordice.engine.games import Games
from dealordice.rooms.own_events import own_events
from dealordice.rooms.rows import Standing
from dealordice.rooms.service import Rooms
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room

_Ranked = tuple[Standing, int | None]


async def transcript(
    rooms: Rooms[Any], games: Games[Any], room_id: str, token: str | None
) -> AsyncGenerator[bytes]:
    def own_part(tx: RoomTransaction[Any]) -> tuple[Room[Any], list[_Ranked]] | None:
        if tx.holder(token) == "host" or not (tx.row.private or rooms.kind.secret_answers):
            return None
        own = [tx.require_seat(token).standing] if token or tx.row.private else []
        return tx.room.without_seats(), [(seat, tx.rank(seat)) for seat in own]

    if partial := await rooms.look(room_id, own_part):
        room, own = partial
        number = own[0][0].number if own else None
        yield b'{"only_seat":%b,' % to_json(number)
        parts = _fields(games, room, own, _own_log(rooms, room, number))
    else:
        room, seats = await ranked_standings(rooms, room_id)
        yield b"{"
        parts = _fields(games, room, seats, rooms.log(room.row))
    async with aclosing(parts):
        async for part in parts:
            yield part


async def _fields(
    games: Games[Any], room: Room[Any], seats: Iterable[_Ranked], log: AsyncIterator[str]
) -> AsyncGenerator[bytes]:
    yield b'"room":%b,"seats":[' % to_json(room.view())
    for place, (row, rank) in enumerate(seats):
        seat = b"," * bool(place) + to_json(room.row_view(row, rank))
        if row.game_id is None:
            yield seat
            continue
        yield b'%b,"scored_version":%d,"transcript":' % (seat.removesuffix(b"}"), row.game_version or 0)
        game = replace(await games.read(row.game_id), player=row.name)
        async for part in transcripts.as_json(games, game):
            yield part
        yield b"}"
    yield b'],"events":['
    async for events in log:
        yield events.encode()
    yield b"]}"


async def _own_log(rooms: Rooms[Any], room: Room[Any], seat: int | None) -> AsyncIterator[str]:
    separator, log = "", rooms.log(room.row, [seat] if seat else [])
    async for event in own_events(log, seat, room.kind.settle_counts):
        yield separator + to_json(event).decode()
        separator = ","
