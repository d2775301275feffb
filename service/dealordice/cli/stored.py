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
    database = open_database(load_settings().database_url, must_exist=True)
    revision = database.revision()
    schema.refuse_newer(revision)
    if revision != schema.revisions()[0]:
        raise SetupError("The database's schema is not this release's. Run: dealordice migrate")

    async def run() -> T:
        try:
            return await work(database)
        finally:
            await database.close()

    storage_log = logging.getLogger("dealordice.storage")
    storage_log.setLevel(logging.CRITICAL)  # The error below says it once.
    try:
        return asyncio.run(run())
    except Unavailable as error:
        raise SetupError(f"The database cannot be used: {first_line(error.__cause__ or error)}.") from None
    finally:
        storage_log.setLevel(logging.NOTSET)
