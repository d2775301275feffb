"""Runs solvers off the event loop: one at a time, behind a cache and a short queue."""

import asyncio
import os
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

from dealordice.errors import Unavailable

T = TypeVar("T")

MAX_QUEUED = 16
MAX_LONG_JOBS = 4
CACHE_SIZE = 256


def _give_way_to_moves() -> None:
    """On a busy core, this leaves a solver about a quarter of the time."""
    if sys.platform == "linux":  # Elsewhere it would slow the whole process, not this thread.
        with suppress(OSError):
            os.nice(5)


@dataclass(slots=True)
class _Pending:
    answer: asyncio.Future[Any]
    askers: int = 0


class Solve(Protocol):
    async def __call__(self, solver: Callable[..., T], *arguments: Hashable) -> T: ...


class SolverQueue:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="solver", initializer=_give_way_to_moves)
        self._solved: OrderedDict[Hashable, Any] = OrderedDict()
        self._pending: dict[Hashable, _Pending] = {}
        self._long_jobs = 0

    async def run(self, solver: Callable[..., T], *arguments: Hashable) -> T:
        question = (solver, arguments)
        if (
            question not in self._solved
            and question not in self._pending
            and len(self._pending) >= MAX_QUEUED
        ):
            raise Unavailable("Too many analyses are waiting. Retry shortly.")
        return await self._run(solver, *arguments)

    @contextmanager
    def long_job(self) -> Iterator[Solve]:
        """For many questions, asked one at a time so that others get turns. None is then refused."""
        if self._long_jobs >= MAX_LONG_JOBS:
            raise Unavailable(f"{MAX_LONG_JOBS} long reviews are under way already. Retry shortly.")
        self._long_jobs += 1
        try:
            yield self._run
        finally:
            self._long_jobs -= 1

    async def _run(self, solver: Callable[..., T], *arguments: Hashable) -> T:
        question = (solver, arguments)
        if question not in self._solved:
            self._solved[question] = await self._solve(question, partial(solver, *arguments))
            if len(self._solved) > CACHE_SIZE:
                self._solved.popitem(last=False)
        self._solved.move_to_end(question)
        answer: T = self._solved[question]
        return answer

    async def _solve(self, question: Hashable, work: Callable[[], T]) -> Any:
        """A hall that asks one question waits for one solution, which is dropped if they all leave."""
        if question not in self._pending:
            self._pending[question] = _Pending(asyncio.wrap_future(self._thread.submit(work)))
        pending = self._pending[question]
        pending.askers += 1
        try:
            return await asyncio.shield(pending.answer)
        finally:
            pending.askers -= 1
            if not pending.askers:
                pending.answer.cancel()
                del self._pending[question]

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
