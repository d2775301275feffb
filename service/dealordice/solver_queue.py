"""Runs solvers off the event loop: one at a time, behind a cache and a short queue."""

import asyncio
import os
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from dealordice.errors import Unavailable

T = TypeVar("T")

MAX_QUEUED = 16
CACHE_SIZE = 256


def _give_way_to_moves() -> None:
    """On a busy core, this leaves a solver about a quarter of the time."""
    if sys.platform == "linux":  # Elsewhere it would slow the whole process, not this thread.
        with suppress(OSError):
            os.nice(5)


class Solve(Protocol):
    async def __call__(self, solver: Callable[..., T], *arguments: Hashable) -> T: ...


class SolverQueue:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="solver", initializer=_give_way_to_moves)
        # Unfinished answers are cached too, so a hall that asks one question waits for one solution.
        self._answers: OrderedDict[Hashable, asyncio.Future[Any]] = OrderedDict()

    async def run(self, solver: Callable[..., T], *arguments: Hashable) -> T:
        question = (solver, arguments)
        if question not in self._answers:
            if sum(not answer.done() for answer in self._answers.values()) >= MAX_QUEUED:
                raise Unavailable("Too many analyses are waiting. Retry shortly.")
            self._answers[question] = asyncio.get_running_loop().run_in_executor(
                self._thread, solver, *arguments
            )
            if len(self._answers) > CACHE_SIZE:
                self._answers.popitem(last=False)
        self._answers.move_to_end(question)
        answer: asyncio.Future[T] = self._answers[question]
        try:
            return await asyncio.shield(answer)
        except Exception:
            self._answers.pop(question, None)
            raise

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
