"""Usage: scripts/bench [moves] [release] [boardgame] [scale] [streams] [rooms] [analysis] [reviews]
[memory]. With no name, all of them run."""

import os
import resource
import sys

from benchmarks import analysis, boardgame, memory, moves, release, reviews, rooms, scale, streams
from benchmarks.rig import LOAD_CORE, Rig

PARTS = {
    "moves": moves.run,
    "release": release.run,
    "boardgame": boardgame.run,
    "scale": scale.run,
    "streams": streams.run,
    "rooms": rooms.run,
    "analysis": analysis.run,
    "reviews": reviews.run,
    "memory": memory.run,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(__doc__)
    os.sched_setaffinity(0, {LOAD_CORE})
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in sys.argv[1:] or PARTS:
        print(f"\n== {name}", flush=True)
        with Rig() as rig:
            PARTS[name](rig)
