"""The long-lived parts of one server process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.requests import Request

from dealordice.games.admission import Admission
from dealordice.games.archive import purge_forever
from dealordice.games.service import Games
from dealordice.games.solvers import Solvers
from dealordice.games.streams import Streams
from dealordice.settings import Settings
from dealordice.storage.database import Database


class Runtime:
    def __init__(self, settings: Settings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.admission = Admission(settings)
        self.games = Games(database)
        self.solvers = Solvers()
        self.streams = Streams(self.games, database, settings.max_streams)

    @staticmethod
    def of(request: Request) -> "Runtime":
        runtime: Runtime = request.app.state.runtime
        return runtime

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = [self.streams.poll_forever(), self.streams.beat_forever()]
        if self.settings.retention_days is not None:
            chores.append(purge_forever(self.database, self.settings.retention_days))
        tasks = [asyncio.create_task(chore) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self.solvers.close()
            await self.database.close()
