"""Opens the server's database for a command that works on it directly."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from dealordice.errors import SetupError, Unavailable
from dealordice.settings import load_settings
from dealordice.storage import schema
from dealordice.storage.connect import open_database
from dealordice.storage.database import Database, first_line

T = TypeVar("T")


def with_database(work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        database = open_database(load_settings().database_url, must_exist=True)
        try:
            if not await database.read(schema.is_current):
                raise SetupError("The database's schema is not this release's. Run: dealordice migrate")
            return await work(database)
        except Unavailable as error:
            raise SetupError(
                f"The database cannot be used: {first_line(error.__cause__ or error)}."
            ) from None
        finally:
            await database.close()

    logging.getLogger("dealordice.storage").setLevel(logging.CRITICAL)  # The error above says it once.
    return asyncio.run(run())
