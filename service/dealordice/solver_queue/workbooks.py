"""The limits on workbooks, and the thread that writes them, so that no other work waits behind one."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TypeVar

from dealordice.solver_queue.under_way import UnderWay
from dealordice.solver_queue.worker import FairWorker

T = TypeVar("T")

MAX_HELD_PER_ADDRESS = 40  # A class behind one address may all ask at once.
MAX_HELD = 100
MAX_BUILDING_PER_ADDRESS = 2
MAX_BUILDING = 6


class WorkbookQueue:
    def __init__(self) -> None:
        self._worker = FairWorker("workbooks", "workbooks")
        self._held = UnderWay("workbooks")
        self._building = asyncio.Semaphore(MAX_BUILDING)
        self._building_for: dict[str, asyncio.Semaphore] = {}  # for each address that holds any

    @contextmanager
    def holding(self, address: str, discard: Callable[[], None]) -> Iterator[None]:
        """Counts a workbook while it waits, is built and is sent. Then the thread calls `discard`."""
        with self._held.place(address, per_address=MAX_HELD_PER_ADDRESS, in_all=MAX_HELD):
            self._building_for.setdefault(address, asyncio.Semaphore(MAX_BUILDING_PER_ADDRESS))
            try:
                yield
            finally:
                if self._held.count(address) == 1:  # This is its last.
                    del self._building_for[address]
                self._worker.after_current_job(discard)

    @asynccontextmanager
    async def building(self, address: str) -> AsyncIterator[None]:
        """Waits for a turn, within `holding`. An address waits behind its own first, so all get turns."""
        async with self._building_for[address], self._building:
            yield

    async def run(self, address: str, function: Callable[..., T], *arguments: object) -> T:
        return await self._worker.run(address, object(), partial(function, *arguments), admitted=True)

    def close(self) -> None:
        self._worker.close(wait=True)  # Or the process could end before the temporary files are removed.
