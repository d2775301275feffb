"""Dice bets a second, against the same game on boardgame.io. It needs Node.js and npm."""

from functools import partial

from benchmarks.boardgame.node import install
from benchmarks.boardgame.sides import BoardgameIo, Service
from benchmarks.report import Report, note
from benchmarks.rig import Rig

_OURS = "Deal or Dice on SQLite"
_ROUNDS, _ROUND_SECONDS = 5, 1
_WARM_UP_SECONDS = 5  # Node.js needs more than one round to reach its full speed.


def run(rig: Rig, report: Report) -> None:
    install()
    rivals = {
        "boardgame.io in memory": BoardgameIo(rig),
        "boardgame.io on FlatFile": BoardgameIo(rig, "--folder", rig.new_folder()),
    }
    sides = {_OURS: Service(rig), **rivals}
    for rival in rivals.values():
        rival.rate(rig.size(_WARM_UP_SECONDS))
    rates = rig.in_turns({name: partial(side.rate, _ROUND_SECONDS) for name, side in sides.items()}, _ROUNDS)
    for name in sides:
        report.add_median("bets a second", name, rates[name])
    for name in rivals:
        report.add_ratio("ours, to that", name, rates[_OURS], rates[name])

    note("Use of each core. The load should be well below the server, or it is the limit.")
    for name, side in sides.items():
        note(f"{name}: " + ", ".join(f"{process} {use:.0%}" for process, use in side.cpu_shares().items()))
