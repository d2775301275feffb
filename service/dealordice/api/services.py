"""The long-lived parts of one server process."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from dealordice.api.admission import Admission
from dealordice.background import repeat
from dealordice.engine.access import Owner
from dealordice.engine.games import Games
from dealordice.engine.kind import Kind, S
from dealordice.paths import Paths
from dealordice.rooms import retention
from dealordice.rooms.kind import RoomKind, T
from dealordice.rooms.seating import SeatGames
from dealordice.rooms.service import Rooms
from dealordice.rooms.timing import outages
from dealordice.rooms.timing.clock import RoomClock
from dealordice.settings import Settings
from dealordice.solver_queue import SolverQueue, scratch
from dealordice.storage.database import Database
from dealordice.streams.downloads import Downloads
from dealordice.streams.hub import Streams

_SWEEP_SECONDS = 3_600
_TIDY_SECONDS = 1

logger = logging.getLogger(__name__)


class Services:
    def __init__(self, settings: Settings, database: Database, room_kinds: Iterable[RoomKind[Any]]) -> None:
        self.settings = settings
        self.database = database
        self.admission = Admission(settings)
        self.owner = Owner(settings.owner_token)
        self.paths = Paths(settings.root_path)
        self.solvers = SolverQueue()
        self.downloads = Downloads()
        self.streams = Streams(self.downloads, settings.max_streams)
        self._games: dict[str, Games[Any]] = {}
        self._rooms = {
            kind.name: Rooms(kind, database, self.paths, self.streams.notify, settings) for kind in room_kinds
        }
        self._clock = RoomClock(database, lambda kind, room_id: self._rooms[kind].keep_time(room_id))

    def games(self, kind: Kind[S]) -> Games[S]:
        if kind.name not in self._games:
            seating = SeatGames({name: rooms.kind for name, rooms in self._rooms.items()}, self.paths)
            self._games[kind.name] = Games(
                kind, self.database, self.paths, self.streams.notify, seating, self.owner
            )
        return self._games[kind.name]

    def rooms(self, kind: RoomKind[T]) -> Rooms[T]:
        return self._rooms[kind.name]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loops: dict[str, Callable[[], Awaitable[float]]] = {
            "The poll for changes": self.streams.poll,
            "The rooms' clock": self._clock.look,
            "The pulse": partial(outages.keep_pulse, self.database),
            "The database's upkeep": self._tidy,
            "The heartbeat": self.streams.beat,
            "The sweep of old games": self._sweep,
        }
        tasks = [asyncio.create_task(repeat(name, step)) for name, step in loops.items()]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await self._clock.close()
            self.solvers.close()
            await self.database.close()

    async def _tidy(self) -> float:
        await self.database.tidy()
        return _TIDY_SECONDS

    async def _sweep(self) -> float:
        await asyncio.to_thread(scratch.remove_abandoned)
        if (days := self.settings.retention_days) is None:
            await retention.finish_deletions(self.database)
        elif any(purged := await retention.purge(self.database, days)):
            logger.info("Purged %d games and %d rooms, unchanged for %g days.", *purged, days)
        return _SWEEP_SECONDS
