"""The owner's list of rooms, of every kind, newest first."""

from collections.abc import AsyncIterator
from functools import partial
from typing import NamedTuple

from sqlalchemy import Text, bindparam, select, text, tuple_

from dealordice.rooms.codes import read_code
from dealordice.rooms.names import name_key
from dealordice.rooms.rules import Mode
from dealordice.storage.database import Database
from dealordice.storage.lists import IsListed, listed
from dealordice.storage.records import Records, limited
from dealordice.storage.tables import IS_DELETED, rooms, seats

MAX_SEARCHED = 1_000  # rooms for each page, so that a search holds up no move


class Place(NamedTuple):
    """A place in the list. It outlasts the room that was there."""

    created_at: str
    id: str


START = Place("9999", "")


class Listed(NamedTuple):
    id: str
    kind: str
    mode: Mode
    title: str | None
    code: str
    seats: int
    created_at: str
    finished_at: str | None

    @property
    def place(self) -> Place:
        return Place(self.created_at, self.id)


class Page(NamedTuple):
    rooms: list[Listed]
    next_after: Place | None


class NamedSeat(NamedTuple):
    number: int
    name: str


_OLDER = limited(
    select(*rooms.c[*Listed._fields])
    .where(
        tuple_(*rooms.c[*Place._fields]) < tuple_(*(bindparam(name, type_=Text) for name in Place._fields))
    )
    .where(text(f"NOT ({IS_DELETED})"))
    .order_by(rooms.c.created_at.desc(), rooms.c.id.desc())
)
_NAMED = select(seats.c.room_id, seats.c.number, seats.c.name).where(IsListed(seats.c.room_and_name, "keys"))


def page(
    records: Records, after: Place, limit: int, name: str | None = None, search: str | None = None
) -> Page:
    """With `name` or `search`, a page may be short, or empty, and still have another after it."""
    span = MAX_SEARCHED if name or search else limit
    older = [Listed._make(row) for row in records.select(_OLDER, **after._asdict(), limit=span + 1)]
    found = older[:span]
    if name:
        named = seats_named(records, found, name)
        found = [room for room in found if room.id in named]
    if search:
        named, code, words = seats_named(records, found, search), read_code(search), name_key(search)
        found = [
            room
            for room in found
            if room.id in named or room.code == code or words in name_key(room.title or "")
        ]
    if len(found) > limit:
        return Page(found[:limit], found[limit - 1].place)
    return Page(found, older[span - 1].place if len(older) > span else None)


def seats_named(records: Records, among: list[Listed], name: str) -> dict[str, NamedSeat]:
    """By room. Names are matched as joins match them, so a room has at most one."""
    key = name_key(name)
    rows = records.select(_NAMED, keys=listed(room.id + key for room in among))
    return {room_id: NamedSeat(number, name) for room_id, number, name in rows}


async def pages(database: Database, name: str | None = None) -> AsyncIterator[list[Listed]]:
    """The whole list, or the rooms with a seat of that name."""
    after: Place | None = START
    while after:
        found, after = await database.read(partial(page, after=after, limit=MAX_SEARCHED, name=name))
        yield found
