"""Opens the server's database for a command that works on it directly."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

from dealordice.cli import places
from dealordice.cli.stderr import warn
from dealordice.errors import SetupError, Unavailable
from dealordice.settings import load_settings
from dealordice.storage import schema
from dealordice.storage.connect import open_database
from dealordice.storage.database import Database, first_line

T = TypeVar("T")


def database_url() -> str:
    """The setting; or else this folder's file, or the one that `host` keeps, and then it says which."""
    if places.names_a_database(settings := load_settings()):
        return settings.database_url
    for file in (places.HERE, places.hosts_file()):
        if file.exists():
            print(f"Using {file.resolve()}", file=sys.stderr)
            return places.url_of(file)
    return settings.database_url


def with_database(work: Callable[[Database], Awaitable[T]], url: str | None = None) -> T:
    database = open_database(url or database_url(), must_exist=True)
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


async def scrub(database: Database) -> bool:
    """After an erasure. False, with a warning, if its names may still be in the files."""
    try:
        if await database.scrub():
            return True
        reason = "another program, such as a backup, is reading it"
    except Unavailable as error:
        reason = first_line(error.__cause__ or error)
    warn(f"Erased names may still be in the database's files: {reason}. Run this again to be rid of them.")
    return False
