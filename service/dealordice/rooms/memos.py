"""What a game has noted about each seat."""

from typing import Any

from sqlalchemy import bindparam, select

from dealordice.rooms.transaction import RoomTransaction
from dealordice.storage.tables import seats

_SELECT = select(seats.c.number, seats.c.memo).where(seats.c.room_id == bindparam("room"))


def memos(tx: RoomTransaction[Any]) -> dict[int, str | None]:
    return dict(tx.records.select(_SELECT, room=tx.row.id))
