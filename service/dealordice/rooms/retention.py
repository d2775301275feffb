"""Deletes rooms whole, in bounded steps, and sweeps the database of all that is old."""

from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import NamedTuple

from dealordice.engine import clock
from dealordice.engine import retention as games
from dealordice.rooms import store
from dealordice.rooms.rows import RoomRow
from dealordice.rooms.seat_store import Seats
from dealordice.storage import attachments
from dealordice.storage.database import Database
from dealordice.storage.records import Records
from dealordice.storage.tables import DELETED


class Purged(NamedTuple):
    games: int
    rooms: int


def mark_deleted(records: Records, room: RoomRow) -> list[str]:
    """Hides a locked room and its games at once, and drops its seats. Returns the games' ids."""
    seats = Seats(records, room)
    leaving = seats.between()
    game_ids = [game_id for *_, game_id in leaving if game_id]
    seats.remove(number for number, *_ in leaving)
    store.mark_deleted(records, room)
    attachments.disown(records, room.id)
    return game_ids


async def erase(database: Database, room_id: str, game_ids: Sequence[str] = ()) -> None:
    await games.erase_all(database, game_ids)
    while not await database.write(partial(store.erase_some, room_id=room_id), room_id):
        pass


async def room_pages(database: Database) -> AsyncIterator[list[RoomRow]]:
    after = ""
    while page := await database.read(partial(store.page, after_id=after, limit=games.PAGE_SIZE)):
        yield [room for room in page if room.kind != DELETED]
        after = page[-1].id


async def finish_deletions(database: Database) -> None:
    await games.finish_deletions(database)
    room_ids = await database.read(store.deleted)
    await games.for_each("room", {room_id: partial(erase, database, room_id) for room_id in room_ids})


async def purge(database: Database, days: float) -> Purged:
    """Delete the lone games and the rooms, finished or not, that have had no change or deadline in `days`."""
    await finish_deletions(database)
    cutoff, rooms = clock.days_ago(days), 0
    async for page in room_pages(database):
        for room in page:  # One at a time, since each may have thousands of seats.
            if _age_counts_from(room) < cutoff:
                rooms += await games.for_each("room", {room.id: partial(_purge_room, database, room)})
    return Purged(await games.purge(database, days), rooms)


def _age_counts_from(room: RoomRow) -> str:
    """Homework may be quiet until it is due."""
    return room.updated_at if room.finished_at else max(room.updated_at, room.ends_at or "")


async def _purge_room(database: Database, seen: RoomRow) -> bool:
    def unless_changed(records: Records) -> list[str] | None:
        room = store.find(records, seen.id, lock=True)
        return mark_deleted(records, room) if room and room.updated_at == seen.updated_at else None

    if (game_ids := await database.write(unless_changed, seen.id)) is None:
        return False
    await erase(database, seen.id, game_ids)
    return True
