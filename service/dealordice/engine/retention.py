"""Walks and deletes stored games in bounded steps, so that moves go on meanwhile."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from functools import partial

from dealordice.engine import clock
from dealordice.storage import attachments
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


def mark_deleted(records: Records, game: GameRow) -> bool:
    """Hides a lone game at once. False if it has moved on since it was read."""
    if marked := records.mark_deleted(game):
        attachments.disown(records, game.id)
    return marked


async def erase(database: Database, game_id: str) -> None:
    """Remove what is left of a game that is marked as deleted."""

    def step(records: Records) -> bool:
        return records.game(game_id, lock=True) is None or records.erase_some(game_id)

    while not await database.write(step, game_id):
        pass


async def erase_all(database: Database, game_ids: Sequence[str]) -> None:
    await for_each("game", {game_id: partial(erase, database, game_id) for game_id in game_ids})


async def finish_deletions(database: Database) -> None:
    """A crash may have cut some short."""
    await erase_all(database, await database.read(Records.deleted_games))


async def purge(database: Database, days: float) -> int:
    """Delete the lone games, finished or not, whose last move is older than `days`. Returns how many."""
    cutoff, deleted = clock.days_ago(days), 0
    async for page in game_pages(database):
        old = [game for game in page if game.updated_at < cutoff and game.room_id is None]
        deleted += await for_each(
            "game", {game.id: partial(delete_unless_moved, database, game) for game in old}
        )
    return deleted


async def for_each(what: str, deletions: Mapping[str, Callable[[], Awaitable[bool | None]]]) -> int:
    """One that fails is logged and stops no other. Returns how many gave True."""

    async def attempt(id: str) -> bool:
        try:
            return bool(await deletions[id]())
        except Exception as error:
            logger.warning("The %s %s was skipped: %s.", what, id[:8], first_line(error.__cause__ or error))
            return False

    ids, done = list(deletions), 0
    for start in range(0, len(ids), _AT_ONCE):
        done += sum(await asyncio.gather(*map(attempt, ids[start : start + _AT_ONCE])))
    return done


async def delete_unless_moved(database: Database, game: GameRow) -> bool:
    """A lone game. False if it has had a move since it was read."""

    def first_step(records: Records) -> tuple[bool, bool]:
        marked = mark_deleted(records, game)
        return marked, marked and not records.erase_some(game.id)

    marked, unfinished = await database.write(first_step, game.id)
    if unfinished:
        await erase(database, game.id)
    return marked
