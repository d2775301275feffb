"""A whole roll at one table, against the same game on boardgame.io in memory. It needs Node.js and npm.

The clock runs from the first bet until every seat knows its balance.
"""

import asyncio
import time
from collections.abc import Sequence

from benchmarks.boardgame.node import NodeLoad, install, serve_boardgame
from benchmarks.browser import Trouble
from benchmarks.live_rooms import DiceRoom
from benchmarks.rig import Rig, in_turns, milliseconds, show_ratio

_ROUNDS = 9
_WARM_UP_SECONDS = 5  # Node.js needs more than one roll to reach its full speed.
_REST_SECONDS = 0.3  # Between rolls, so that each begins on an idle server.


def run(_: Rig, sizes: Sequence[int] = (30, 150)) -> None:
    install()
    for seats in sizes:
        print(f"{seats} seats")
        with Rig() as rig:
            _compare(rig, seats)


def _compare(rig: Rig, seats: int) -> None:
    rival = NodeLoad(rig, "table-load.js", serve_boardgame(rig).port, seats)
    _roll_on_boardgame(rival)  # This one also waits for the players to join.
    warm_at = time.monotonic() + _WARM_UP_SECONDS
    while time.monotonic() < warm_at:
        _roll_on_boardgame(rival, rest=0)

    trouble = Trouble()
    room = DiceRoom([rig.serve(rig.new_database()).port], trouble)
    sides = {
        # In a thread, so that our phones go on hearing their heartbeats.
        "boardgame.io": lambda: rig.wait_for(asyncio.to_thread(_roll_on_boardgame, rival)),
        "SQLite, settled once the last bet is taken": lambda: rig.wait_for(_roll(room, watching=False)),
        "SQLite, once the big screen shows that": lambda: rig.wait_for(_roll(room, watching=True)),
    }
    try:
        rig.wait_for(room.open(seats))
        theirs, at_once, watching = in_turns(sides, _ROUNDS, "ms").values()
    finally:
        rig.wait_for(room.close())
    show_ratio("boardgame.io / ours", theirs, at_once)
    show_ratio("boardgame.io / ours with a host who waits for the big screen", theirs, watching)
    print(f"> ours: {trouble}")


async def _roll(room: DiceRoom, *, watching: bool) -> float:
    await asyncio.sleep(_REST_SECONDS)
    started = time.perf_counter()
    await room.bet()
    if watching:
        await room.screen.counts(len(room.phones))
    told_at = await room.settle()
    room.check_roll()
    return (told_at - started) * 1_000


def _roll_on_boardgame(load: NodeLoad, rest: float = _REST_SECONDS) -> float:
    load.take_step("prepare")
    time.sleep(rest)
    spent = milliseconds(lambda: load.take_step("play"))
    load.take_step("check")
    return spent
