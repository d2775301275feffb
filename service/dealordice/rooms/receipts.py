"""Makes a host's move once for each Idempotency-Key, and gives a retry the room as it first answered."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from dealordice.engine.commands import Attempt, Command, Deferred, MoveRequest, require_spare_key
from dealordice.engine.snapshots import Snapshot
from dealordice.errors import IdempotencyKeyReused
from dealordice.rooms import store
from dealordice.rooms.kind import T
from dealordice.rooms.rows import Standing
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room

_SHOWN = (
    "version", "updated_at", "finished_at", "locked", "seats", "still_in", "prompt", "answered",
    "closes_at", "answers_digest", "featured_seat", "featured_game", "latest_game", "next_id",
)  # fmt: skip


class HostOutcome(NamedTuple, Generic[T]):
    room: Room[T]
    result: Any = None
    replayed: bool = False


def act_once(
    tx: RoomTransaction[T],
    attempt: Attempt,
    request: MoveRequest | Command[T],
    act: Callable[[RoomTransaction[T]], object],
) -> HostOutcome[T]:
    role, key, row = tx.state.role_for(request.action), attempt.idempotency_key, tx.row
    tx.require_role(role, attempt.token)
    if key and (receipt := store.receipt(tx.records, row.id, role, key)):
        request_hash, checkpoint = receipt
        if request_hash != request.fingerprint():
            raise IdempotencyKeyReused
        return HostOutcome(_rewind(tx, checkpoint), replayed=True)

    logged = row.log_parts
    result = act(tx)
    room = tx.with_leaders()
    if key and not isinstance(result, Deferred):
        if row.log_parts == logged:  # With no event, nothing else bounds these receipts.
            require_spare_key(row.no_op_keys)
            row.no_op_keys += 1
            tx.save()
        store.add_receipt(tx.records, row.id, role, key, request.fingerprint(), _checkpoint(room))
    return HostOutcome(room, result)


def _checkpoint(room: Room[T]) -> str:
    """It holds no names, so that removing a seat removes its name everywhere."""
    return json.dumps(
        {
            "row": {name: getattr(room.row, name) for name in _SHOWN},
            "state": room.kind.snapshots.checkpoint(room.state),
            "leaders": [leader._replace(name="") for leader in room.leaders],
        }
    )


def _rewind(tx: RoomTransaction[T], text: str) -> Room[T]:
    then = json.loads(text)
    leaders = [
        leader._replace(name=seat.standing.name)
        for leader in map(Standing._make, then["leaders"])
        if (seat := tx.seats.numbered(leader.number))
    ]
    state = tx.room.kind.snapshots.rewind(tx.state, Snapshot(*then["state"]))
    shown = {name: then["row"].get(name) for name in _SHOWN}  # An older receipt lacks the newer columns.
    return replace(tx.room, row=replace(tx.row, **shown), state=state, leaders=leaders)
