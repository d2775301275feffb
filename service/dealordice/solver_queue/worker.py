"""A thread that does clients' work off the event loop, a job at a time, with their addresses taking turns."""

import asyncio
import os
import sys
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from dealordice.errors import Unavailable

T = TypeVar("T")

MAX_JOBS_PER_ADDRESS = 100  # A school's phones share one address.
MAX_JOBS = 1_000


def _give_way_to_moves() -> None:
    """Lowers this thread's priority, so that on a busy core it gets about a quarter of the time."""
    if sys.platform == "linux":  # Elsewhere it would slow the whole process, not this thread.
        with suppress(OSError):
            os.nice(5)


@dataclass(slots=True)
class _Job:
    work: Callable[[], Any]
    askers: Counter[str] = field(default_factory=Counter)  # the requests that wait for it, by address
    outcome: Future[Any] | None = None  # once it has started
    done: asyncio.Event = field(default_factory=asyncio.Event)


class FairWorker:
    def __init__(self, name: str, what: str) -> None:
        """`name` is the thread's, and `what` names its jobs in a refusal."""
        self._what = what
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name, initializer=_give_way_to_moves)
        self._jobs: dict[Hashable, _Job] = {}
        # Each address has a line of jobs, oldest first. The first address is the one whose turn it is.
        self._lines: OrderedDict[str, dict[Hashable, _Job]] = OrderedDict()
        self._draining: asyncio.Task[None] | None = None

    async def run(self, address: str, key: Hashable, work: Callable[[], T], *, admitted: bool = False) -> T:
        """All who ask with one key share one job, which is dropped if they all leave before it starts.

        Joining a job is never refused, and nor is a caller that was `admitted` under some other limit.
        """
        if key not in self._jobs:
            if not admitted:
                self._require_room(address)
            self._jobs[key] = _Job(work)
        job = self._jobs[key]
        job.askers[address] += 1
        self._lines.setdefault(address, {})[key] = job
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        try:
            await job.done.wait()
        finally:
            if not job.done.is_set():
                self._withdraw(address, key, job)
        assert job.outcome is not None
        result: T = job.outcome.result()
        return result

    def after_current_job(self, tidy_up: Callable[[], None]) -> None:
        """Nobody waits for it, so a task that is being cancelled can still ask for it."""
        try:
            self._thread.submit(tidy_up)
        except RuntimeError:  # The thread has been closed.
            tidy_up()

    def close(self, *, wait: bool = False) -> None:
        if self._draining:
            self._draining.cancel()
        self._thread.shutdown(wait=wait)

    def _require_room(self, address: str) -> None:
        if len(self._lines.get(address, ())) >= MAX_JOBS_PER_ADDRESS:
            raise Unavailable(
                f"Your address has {MAX_JOBS_PER_ADDRESS} {self._what} waiting already. Retry shortly."
            )
        if len(self._jobs) >= MAX_JOBS:
            raise Unavailable(f"Too many {self._what} are waiting. Retry shortly.")

    async def _drain(self) -> None:
        while self._lines:
            address, line = next(iter(self._lines.items()))
            key, job = next(iter(line.items()))
            job.outcome = self._thread.submit(job.work)
            with suppress(Exception):  # Each asker gets it from the outcome.
                await asyncio.wrap_future(job.outcome)
            job.done.set()
            del self._jobs[key]
            for asker in job.askers:
                self._leave_line(asker, key)
            if address in self._lines:
                self._lines.move_to_end(address)

    def _withdraw(self, address: str, key: Hashable, job: _Job) -> None:
        job.askers[address] -= 1
        if not job.askers[address]:
            del job.askers[address]
            self._leave_line(address, key)
        if not job.askers and job.outcome is None:
            del self._jobs[key]

    def _leave_line(self, address: str, key: Hashable) -> None:
        del self._lines[address][key]
        if not self._lines[address]:
            del self._lines[address]
