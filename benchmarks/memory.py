"""Resident memory through three minutes of keyed moves, and its peak once the solvers have run too."""

import re
import time
from pathlib import Path

from benchmarks.analysis import ask_without_pause
from benchmarks.load import DICE, Players
from benchmarks.rig import DATABASES, Rig
from tests.support.processes import Server

_SAMPLES, _SECONDS_BETWEEN = 6, 30


def run(rig: Rig) -> None:
    for kind in DATABASES:
        server = rig.serve(rig.new_database(kind))
        players, samples = Players(server, keyed=True), []
        for _ in range(_SAMPLES):
            until = time.monotonic() + _SECONDS_BETWEEN
            while time.monotonic() < until:
                players.rate()
            samples.append(f"{megabytes(server, 'VmRSS'):.1f}")
        print(f"> {kind}, MB every {_SECONDS_BETWEEN} s: {', '.join(samples)}")

        server.http.post(f"{DICE}/analysis", json={"balance": 1, "target": 1_000}).raise_for_status()
        players.rate(seconds=5, beside=[ask_without_pause(server)])
        print(f"> {kind}, peak MB with the largest analyses: {megabytes(server, 'VmHWM'):.1f}", flush=True)


def megabytes(server: Server, measure: str) -> float:
    [kibibytes] = re.findall(rf"{measure}:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
    return int(kibibytes) * 1_024 / 1e6
