"""Runs work that would hold up moves. Solvers, quick work and workbooks have a thread each."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Protocol, TypeVar, cast

from dealordice.solver_queue.cache import AnswerCache, question_key
from dealordice.solver_queue.under_way import UnderWay
from dealordice.solver_queue.workbooks import WorkbookQueue
from dealordice.solver_queue.worker import FairWorker

T = TypeVar("T")

MAX_LONG_JOBS_PER_ADDRESS = 50
MAX_LONG_JOBS = 200


class Solve(Protocol):
    async def __call__(self, solver: Callable[..., T], *arguments: Hashable, quick: bool = False) -> T:
        """The answer must depend on the arguments alone. `quick` says that it takes only milliseconds."""


class RunQuickly(Protocol):
    async def __call__(self, function: Callable[..., T], *arguments: object) -> T: ...


class SolverQueue:
    def __init__(self) -> None:
        self._slow = FairWorker("solver", "analyses")
        self._quick = FairWorker("quick work", "QR codes, sheets and small analyses")
        self.workbooks = WorkbookQueue()
        self._cache = AnswerCache()
        self._long_jobs = UnderWay("long reviews")

    def for_address(self, address: str) -> Solve:
        return partial(self._solve, address, admitted=False)

    @contextmanager
    def long_job(self, address: str) -> Iterator[Solve]:
        """For a response that asks questions while it is being sent, when it is too late to refuse one."""
        with self._long_jobs.place(address, per_address=MAX_LONG_JOBS_PER_ADDRESS, in_all=MAX_LONG_JOBS):
            yield partial(self._solve, address, admitted=True)

    async def run_quickly(self, address: str, function: Callable[..., T], *arguments: object) -> T:
        """Never waits behind a slow solver. The result is not kept, so it cannot push solutions out."""
        return await self._quick.run(address, object(), partial(function, *arguments))

    def close(self) -> None:
        self._slow.close()
        self._quick.close()
        self.workbooks.close()

    async def _solve(
        self,
        address: str,
        solver: Callable[..., T],
        *arguments: Hashable,
        quick: bool = False,
        admitted: bool,
    ) -> T:
        key = question_key(solver, arguments)
        with suppress(KeyError):
            return cast(T, self._cache[key])

        def solve_and_keep() -> T:
            """The answer is kept even if its askers have left, as they are likely to ask again."""
            answer = solver(*arguments)
            self._cache.add(key, answer)
            return answer

        worker = self._quick if quick else self._slow
        return await worker.run(address, key, solve_and_keep, admitted=admitted)
