"""Walks and deletes stored games in bounded steps, so that moves go on meanwhile."""

import asyncio
import logging
from collections.abc import AsyncIterator
from functools import partial

from dealordice.engine import clock
from dealordice.storage.database import Database, first_line
from dealordice.storage.records import GameRow, Records
from dealordice.storage.tables import DELETED

PAGE_SIZE = 200
_AT_ONCE = 8  # They share a commit on SQLite.

logger = logging.getLogger(__name__)


async def game_pages(database: Database) -> AsyncIterator[list[GameRow]]:
    after = ""
    while page := await database.read(partial(Records.games, after_id=after, limit=PAGE_SIZE)):
        yield [game for game in page if game.kind != DELETED]
        after = page[-1].id
        await asyncio.sleep(0)


async def erase(database: Database, game_id: str) -> None:
    """Remove what is left of a game that is marked as deleted."""

    def step(records: Records) -> bool:
        return records.game(game_id, lock=True) is None or records.erase_some(game_id)

    while not await database.write(step, game_id):
        pass


async def finish_deletions(database: Database) -> None:
    """A crash may have cut some short."""
    for game_id in await database.read(Records.deleted_games):
        await erase(database, game_id)


async def purge(database: Database, days: float) -> int:
    """Delete the games, finished or not, whose last move is older than `days`. Returns how many."""
    cutoff, deleted = clock.days_ago(days), 0
    async for page in game_pages(database):
        old = [game for game in page if game.updated_at < cutoff]
        for start in range(0, len(old), _AT_ONCE):
            batch = old[start : start + _AT_ONCE]
            deleted += sum(await asyncio.gather(*(_purge_game(database, game) for game in batch)))
    await finish_deletions(database)
    return deleted


async def _purge_game(database: Database, game: GameRow) -> bool:
    def first_step(records: Records) -> tuple[bool, bool]:
        marked = records.mark_deleted(game)
        return marked, marked and not records.erase_some(game.id)

    try:
        marked, unfinished = await database.write(first_step, game.id)
        if unfinished:
            await erase(database, game.id)
    except Exception as error:
        logger.warning("The game %s was skipped: %s.", game.id[:8], first_line(error.__cause__ or error))
        return False
    return marked
