"""Usage: scripts/bench [PART]... With no name, every part runs."""

import os
import resource
import sys
from collections.abc import Callable
from functools import partial

from benchmarks import (
    analysis,
    autopilot,
    boardgame,
    classes,
    crowd,
    first_visit,
    idle,
    memory,
    moves,
    release,
    reviews,
    rooms,
    scale,
    series,
    streams,
    table,
)
from benchmarks.rig import LOAD_CORE, Rig

PARTS: dict[str, Callable[[Rig], None]] = {
    "moves": moves.run,
    "release": release.run,
    "boardgame": boardgame.run,
    "scale": scale.run,
    "streams": streams.run,
    "rooms": rooms.run,
    "largest-settle": rooms.run_largest_settle,
    "crowd": crowd.run,
    "crowd-postgres": partial(crowd.run, kind="PostgreSQL"),
    "classes": classes.run,
    "table": table.run,
    "autopilot": autopilot.run,
    "idle": idle.run,
    "series": series.run,
    "analysis": analysis.run,
    "reviews": reviews.run,
    "memory": memory.run,
    "first-visit": first_visit.run,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"{__doc__}\nThe parts: {', '.join(PARTS)}.")
    os.sched_setaffinity(0, {LOAD_CORE})
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in sys.argv[1:] or PARTS:
        print(f"\n== {name}", flush=True)
        with Rig() as rig:
            PARTS[name](rig)
