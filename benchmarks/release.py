"""Lone moves a second, against the last release."""

import importlib.util
import shutil
import subprocess
from functools import partial
from pathlib import Path

from benchmarks.load import Players
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio
from tests.support.processes import ROOT, Server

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
    checkout, archive = rig.new_folder(), rig.new_folder() / "release.zip"
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, checkout)
    server = rig.serve(rig.new_database(kind), checkout=checkout)
    _require_imported(checkout / "service/dealordice/__init__.py")
    return server


def _require_imported(source: Path) -> None:
    """Today's code is installed too. An archive has no bytecode, so only this server can have left any."""
    if not Path(importlib.util.cache_from_source(source)).exists():
        raise RuntimeError(f"The server is not running release {RELEASE}: it did not import {source}.")
