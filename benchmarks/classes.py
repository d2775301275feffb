"""A hundred classes of 30 play `uk` to the end at once: on SQLite, and on two PostgreSQL nodes."""

import uvloop

from benchmarks.browser import Trouble
from benchmarks.live_rooms import play_classes
from benchmarks.report import Report
from benchmarks.rig import DATABASES, Rig, peak_megabytes

_NODES = {"SQLite": 1, "PostgreSQL": 2}
_CLASSES, _SEATS = 100, 30


def run(rig: Rig, report: Report) -> None:
    for kind in DATABASES:
        url, trouble = rig.new_database(kind), Trouble()
        nodes = [rig.serve(url) for _ in range(_NODES[kind])]
        ports = [node.port for node in nodes]
        seconds, waits = uvloop.run(play_classes(ports, rig.size(_CLASSES), rig.size(_SEATS), trouble))
        report.add("the whole play", kind, f"{seconds:.0f} s")
        report.add_median("from a settle to its last phone", kind, [wait * 1_000 for wait in waits], "ms")
        report.add("failed requests and streams", kind, str(trouble))
        report.add("peak memory of a node", kind, f"{max(map(peak_megabytes, nodes)):.0f} MB")
