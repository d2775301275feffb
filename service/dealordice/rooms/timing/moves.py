"""What the clock does when a room's time comes. It holds the room's lock, and calls the host's own code."""

from typing import Any, Literal, NamedTuple

from dealordice.engine import clock
from dealordice.engine.commands import Command, Deferred
from dealordice.rooms import hosting
from dealordice.rooms.kind import T
from dealordice.rooms.requests import SettleRequest
from dealordice.rooms.timing import outages, schedule
from dealordice.rooms.timing.requests import CountdownRequest
from dealordice.rooms.transaction import RoomTransaction


class Acted(NamedTuple):
    what: Literal["close", "settle", "rerun", "step", "stop", "banker_failed"]
    late_seconds: float


def act(tx: RoomTransaction[T], prepared: Command[T] | None = None) -> Acted | Deferred[T] | None:
    """None if nothing is due after all: another node came first, or the host has stopped the clock."""
    row = tx.row
    if row.due_at is None or (late := clock.seconds_since(row.due_at)) < 0:
        return None
    tx.by_clock = True
    if schedule.is_overdue(row, tx.now):
        hosting.close(tx)
        return Acted("close", late)
    if tx.room.settles_at:
        return _end_countdown(tx, late)
    if row.step_at:
        command = tx.room.kind.next_move(tx.state, row.autopilot_seed)
        still_wanted = prepared if prepared and prepared.action == command.action else None
        return hosting.play(tx, still_wanted or command) or Acted("step", late)
    hosting.stop_autopilot(tx, "idle")  # It has waited too long for a person.
    return Acted("stop", late)


def _end_countdown(tx: RoomTransaction[Any], late: float) -> Acted:
    row = tx.row
    # Whatever kept the clock from this room, such as a paused node's lock, kept the players out too.
    interrupted = late > outages.OUTAGE_SECONDS or outages.cut_into_countdown(tx.records, row)
    if interrupted and row.rerun_prompt != row.prompt:
        row.rerun_prompt = row.prompt
        hosting.countdown(tx, CountdownRequest(prompt=row.prompt, seconds=row.countdown_seconds, settle=True))
        return Acted("rerun", late)
    if SettleRequest.action in tx.room.actions:
        hosting.settle(tx, SettleRequest(prompt=row.prompt))
    else:  # A person must enter the draw, so the clock only ends the answering.
        hosting.play(tx, tx.room.kind.next_move(tx.state, None))
    return Acted("settle", late)


def put_off_step(tx: RoomTransaction[Any]) -> Acted | None:
    """After a plug-in banker has failed. If another node has just done this, it counts only once."""
    row = tx.row
    if row.step_at is None or (late := clock.seconds_since(row.step_at)) < 0:
        return None
    tx.touch()
    row.step_at, row.banker_failures = None, row.banker_failures + 1
    tx.save()
    return Acted("banker_failed", late)
