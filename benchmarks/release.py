"""Lone moves a second, against the last release."""

from functools import partial

from benchmarks.load import Players
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio
from tests.support.processes import Server
from tests.support.releases import Release

RELEASE = "2131078"


def run(rig: Rig) -> None:
    for kind in DATABASES:
        sides = {
            "today": Players(rig.serve(rig.new_database(kind))),
            f"release {RELEASE}": Players(serve_release(rig, kind)),
        }
        for connections in (64, 1):
            print(f"{kind}, {connections} connection(s)")
            # Many short rounds, since the difference is smaller than a machine's drift.
            turns = {name: partial(side.rate, connections, 0.4) for name, side in sides.items()}
            rates = in_turns(turns, 31, "moves/s")
            show_ratio("today / release", *rates.values())


def serve_release(rig: Rig, kind: str) -> Server:
    return rig.serve(rig.new_database(kind), checkout=Release(RELEASE, rig.new_folder()).folder)
