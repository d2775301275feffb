"""Lets the units that want one row take turns, so that however many wait for it, they take one thread."""

import asyncio
import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any

from dealordice.storage.database import Job, T, Unit, UnitResult

_MAX_GROUP = 64  # PostgreSQL slows down past 64 savepoints in one transaction.

_Line = dict[asyncio.Future[Any], Unit[Any]]
"""In order of arrival."""


class Turns:
    def __init__(self, pool: Executor, run_group: Callable[[Sequence[Unit[Any]]], list[UnitResult]]) -> None:
        self._pool = pool
        self._run_group = run_group
        self._lines: dict[str, _Line] = {}
        self._serving: set[asyncio.Task[None]] = set()

    async def run(self, unit: Unit[T], key: str) -> T:
        if key not in self._lines:
            self._lines[key] = {}
            # A task of its own, because a caller that gives up does not free the thread.
            task = asyncio.create_task(self._serve(key))
            self._serving.add(task)
            task.add_done_callback(self._serving.discard)
        line = self._lines[key]
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        line[answer] = unit
        try:
            return await answer
        finally:
            line.pop(answer, None)

    async def finish(self) -> None:
        await asyncio.gather(*self._serving, return_exceptions=True)

    async def _serve(self, key: str) -> None:
        line = self._lines[key]
        group: list[Job] = []
        try:
            while line:
                group = [Job(line.pop(answer), answer) for answer in list(itertools.islice(line, _MAX_GROUP))]
                await self._take_turn(group)
        except asyncio.CancelledError:  # The pool was shut down.
            for answer in (*line, *(job.answer for job in group)):
                answer.cancel()
            raise
        finally:
            del self._lines[key]

    async def _take_turn(self, group: list[Job]) -> None:
        try:
            done = await asyncio.get_running_loop().run_in_executor(self._pool, self._run_wanted, group)
        except Exception as error:
            done = [(job, UnitResult(error=error)) for job in group]
        for job, outcome in done:
            job.resolve(outcome)

    def _run_wanted(self, group: list[Job]) -> list[tuple[Job, UnitResult]]:
        """Some may have given up while the group waited for a thread."""
        wanted = [job for job in group if not job.answer.cancelled()]
        outcomes = self._run_group([job.unit for job in wanted]) if wanted else []
        return list(zip(wanted, outcomes, strict=True))
