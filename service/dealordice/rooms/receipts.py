"""Keeps the room as it answered a host's move, so that a retry gets the same answer."""

import json
from dataclasses import replace

from dealordice.engine.snapshots import Snapshot
from dealordice.rooms.kind import T
from dealordice.rooms.rows import Standing
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room

_SHOWN = (
    "version", "updated_at", "finished_at", "locked", "seats", "still_in", "prompt", "answered",
    "closes_at", "answers_digest", "featured_seat", "featured_game", "latest_game", "next_id",
)  # fmt: skip


def checkpoint(room: Room[T]) -> str:
    """It holds no names, so that removing a seat removes its name everywhere."""
    return json.dumps(
        {
            "row": {name: getattr(room.row, name) for name in _SHOWN},
            "state": room.kind.snapshots.checkpoint(room.state),
            "leaders": [leader._replace(name="") for leader in room.leaders],
        }
    )


def rewind(tx: RoomTransaction[T], text: str) -> Room[T]:
    then = json.loads(text)
    leaders = [
        leader._replace(name=seat.standing.name)
        for leader in map(Standing._make, then["leaders"])
        if (seat := tx.seats.numbered(leader.number))
    ]
    state = tx.room.kind.snapshots.rewind(tx.state, Snapshot(*then["state"]))
    shown = {name: then["row"].get(name) for name in _SHOWN}  # An older receipt lacks the newer columns.
    return replace(tx.room, row=replace(tx.row, **shown), state=state, leaders=leaders)
