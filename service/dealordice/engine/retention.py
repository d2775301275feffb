"""Work on all the stored games, a page at a time so that moves go on meanwhile."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import partial

from dealordice.engine import clock
from dealordice.errors import Unavailable
from dealordice.storage.database import Database
from dealordice.storage.records import GameRow, Records

PAGE_SIZE = 200
PURGE_EVERY_SECONDS = 3_600
_EVENTS_PER_DELETE = 2_000  # A transaction takes no further game once it has this many events.

logger = logging.getLogger(__name__)


async def game_pages(database: Database) -> AsyncIterator[list[GameRow]]:
    after = ""
    while page := await database.read(partial(Records.games, after_id=after, limit=PAGE_SIZE)):
        yield page
        after = page[-1].id
        await asyncio.sleep(0)


async def purge(database: Database, days: float) -> int:
    """Delete the games, finished or not, whose last move is older than `days`. Returns how many."""
    cutoff = clock.days_ago(days)
    deleted = 0
    async for page in game_pages(database):
        for batch in _batches([game for game in page if game.updated_at < cutoff]):
            deleted += await database.write(partial(_delete, games=batch))
    return deleted


async def purge_forever(database: Database, days: float) -> None:
    while True:
        with suppress(Unavailable):
            if deleted := await purge(database, days):
                logger.info("Purged %d games with no move for %g days.", deleted, days)
        await asyncio.sleep(PURGE_EVERY_SECONDS)


def _batches(games: Sequence[GameRow]) -> list[list[GameRow]]:
    batches: list[list[GameRow]] = []
    for game in games:
        if not batches or sum(taken.version for taken in batches[-1]) >= _EVENTS_PER_DELETE:
            batches.append([])
        batches[-1].append(game)
    return batches


def _delete(records: Records, games: Sequence[GameRow]) -> int:
    return sum(records.delete_game(game) for game in games)
