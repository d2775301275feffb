"""A hundred classes of 30 play `uk` to the end at once: on SQLite, and on two PostgreSQL nodes."""

import statistics

import uvloop

from benchmarks.browser import Trouble
from benchmarks.live_rooms import play_classes
from benchmarks.memory import megabytes
from benchmarks.rig import DATABASES, Rig

_NODES = {"SQLite": 1, "PostgreSQL": 2}


def run(rig: Rig, classes: int = 100, seats: int = 30) -> None:
    for kind in DATABASES:
        print(f"{kind}, {_NODES[kind]} node(s), {classes} classes of {seats}", flush=True)
        url, trouble = rig.new_database(kind), Trouble()
        nodes = [rig.serve(url) for _ in range(_NODES[kind])]
        try:
            seconds, waits = uvloop.run(play_classes([node.port for node in nodes], classes, seats, trouble))
        finally:
            print(f"> {trouble}")
        print(f"> every score was right, after {seconds:.1f} s of play")
        median, worst = statistics.median(waits) * 1_000, max(waits) * 1_000
        print(
            f"> from a settle to its last phone: a median of {median:,.0f} ms, and at worst {worst:,.0f} ms"
        )
        peaks = " and ".join(f"{megabytes(node, 'VmHWM'):.0f}" for node in nodes)
        print(f"> peak MB: {peaks}", flush=True)
