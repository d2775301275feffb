"""Dice bets a second, against the same game on boardgame.io. It needs Node.js and npm."""

from benchmarks.boardgame.node import install
from benchmarks.boardgame.sides import BoardgameIo, Service
from benchmarks.rig import Rig, in_turns, show_ratio


def run(rig: Rig) -> None:
    install()
    rivals = {
        "boardgame.io, in memory": BoardgameIo(rig),
        "boardgame.io, FlatFile": BoardgameIo(rig, "--folder", rig.new_folder()),
    }
    sides = {"SQLite": Service(rig), **rivals}
    for rival in rivals.values():
        rival.rate(seconds=5)  # Node.js needs more than one round to reach its full speed.
    rates = in_turns({name: side.rate for name, side in sides.items()}, 7, "bets/s")
    for name in rivals:
        show_ratio(f"SQLite / {name}", rates["SQLite"], rates[name])

    print("Use of each core. The load should be well below the server, or it is the limit.")
    for name, side in sides.items():
        shares = ", ".join(f"{process} {share:.0%}" for process, share in side.cpu_shares().items())
        print(f"  {name:<44}{shares}")
