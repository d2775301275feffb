"""A whole roll at one table, against the same game on boardgame.io in memory. It needs Node.js and npm.

The clock runs from the first bet until every seat knows its balance.
"""

import asyncio
import time

from benchmarks.boardgame.node import NodeLoad, install, serve_boardgame
from benchmarks.browser import Trouble
from benchmarks.live_rooms import DiceRoom
from benchmarks.report import Report, note
from benchmarks.rig import Rig, milliseconds

_SIZES = (30, 150)
_ROUNDS = 5
_WARM_UP_SECONDS = 5  # Node.js needs more than one roll to reach its full speed.
_REST_SECONDS = 0.3  # Between rolls, so that each begins on an idle server.


def run(rig: Rig, report: Report) -> None:
    install()
    for seats in _SIZES:
        with rig.another() as own_rig:
            _compare(own_rig, report, f"{seats} seats", rig.size(seats))


def _compare(rig: Rig, report: Report, column: str, seats: int) -> None:
    rival = NodeLoad(rig, "table-load.js", serve_boardgame(rig).port, seats)
    _roll_on_boardgame(rival)  # This one also waits for the players to join.
    warm_at = time.monotonic() + rig.size(_WARM_UP_SECONDS)
    while time.monotonic() < warm_at:
        _roll_on_boardgame(rival, rest=0)

    trouble = Trouble()
    room = DiceRoom([rig.serve(rig.new_database()).port], trouble)
    sides = {
        # In a thread, so that our phones go on hearing their heartbeats.
        "boardgame.io": lambda: rig.wait_for(asyncio.to_thread(_roll_on_boardgame, rival)),
        "ours": lambda: rig.wait_for(_roll(room)),
    }
    try:
        rig.wait_for(room.open(seats))
        theirs, ours = rig.in_turns(sides, _ROUNDS).values()
    finally:
        rig.wait_for(room.close())
    report.add_median("a whole roll on Deal or Dice, with SQLite", column, ours, "ms")
    report.add_ratio("a whole roll on boardgame.io in memory, to ours", column, theirs, ours)
    note(f"Failed requests and streams: {trouble}")


async def _roll(room: DiceRoom) -> float:
    await asyncio.sleep(_REST_SECONDS)
    started = time.perf_counter()
    await room.bet()
    told_at = await room.settle()
    room.check()
    return (told_at - started) * 1_000


def _roll_on_boardgame(load: NodeLoad, rest: float = _REST_SECONDS) -> float:
    load.take_step("prepare")
    time.sleep(rest)
    spent = milliseconds(lambda: load.take_step("play"))
    load.take_step("check")
    return spent
