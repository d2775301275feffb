"""Starts the servers under test, and compares them in turns."""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import uvloop

from tests.support.processes import ROOT, Postgres, Server, postgres_programs

T = TypeVar("T")

SERVER_CORE, LOAD_CORE, *_ = sorted(os.sched_getaffinity(0))
DATABASES = ("SQLite", "PostgreSQL") if postgres_programs() else ("SQLite",)


class Rig(ExitStack):
    def new_database(self, kind: str = "SQLite") -> str:
        return (
            f"sqlite:///{self.new_folder()}/games.db" if kind == "SQLite" else self._postgres.new_database()
        )

    def new_folder(self) -> Path:
        # Not /tmp, which is often in memory, where a sync costs nothing.
        return Path(self.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp")))

    def serve(self, database_url: str, module: str = "dealordice", *, checkout: Path = ROOT) -> Server:
        """Settings are the defaults, but for the limit on creating games, which setting up would exceed."""
        return self.start(
            (sys.executable, "-m", module, "serve"),
            database_url=database_url,
            creates_per_minute=0,
            PYTHONPATH=f"{checkout / 'service'}:{checkout}",
        )

    def start(self, command: Sequence[object], **settings: Any) -> Server:
        """Runs any server on the servers' core."""
        pinned = ("taskset", "--cpu-list", SERVER_CORE, *command)
        return self.enter_context(Server(self.new_folder(), command=pinned, **settings)).start()

    def wait_for(self, work: Awaitable[T]) -> T:
        """Every call uses the same event loop, so connections stay open from one to the next."""
        return self._runner.run(asyncio.wait_for(work, timeout=120))

    @cached_property
    def _runner(self) -> asyncio.Runner:
        return self.enter_context(asyncio.Runner(loop_factory=uvloop.new_event_loop))

    @cached_property
    def _postgres(self) -> Postgres:
        """It shares the load's core."""
        programs = postgres_programs()
        assert programs is not None
        return self.enter_context(Postgres(programs))


def in_turns(sides: Mapping[str, Callable[[], float]], rounds: int, unit: str) -> dict[str, list[float]]:
    """Measures each side once a round, after a round to warm up, in alternating order."""
    samples: dict[str, list[float]] = {name: [] for name in sides}
    for number in range(rounds + 1):
        for name in list(sides)[:: 1 if number % 2 else -1]:
            samples[name].append(sides[name]())
    for name, values in samples.items():
        del values[0]
        spread = f"{min(values):,.1f} to {max(values):,.1f}"
        print(f"  {name:<44}{statistics.median(values):>10,.1f} {unit}  ({spread})")
    return samples


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1_000


def show_ratio(what: str, above: Sequence[float], below: Sequence[float]) -> None:
    """The median of each round's own ratio, which a machine's slow minutes disturb least."""
    ratios = [top / bottom for top, bottom in zip(above, below, strict=True)]
    print(f"> {what}: {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})", flush=True)
