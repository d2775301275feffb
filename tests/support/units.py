"""Runs units of work on a runner, with no application around it."""

import asyncio

from sqlalchemy import text

from dealordice.storage.connect import open_database
from dealordice.storage.records import GameRow


def row(game_id):
    return GameRow(game_id, "kind", 0, "then", "then", None, None, "hash", None, 1, "{}")


def adding(game_id):
    return lambda records: records.add_game(row(game_id))


def query(statement):
    return lambda records: records.select(text(statement))


def run(url, work):
    async def with_database():
        database = open_database(url)
        database.migrate()
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(with_database())


def stored_ids(url):
    return run(
        url, lambda database: database.read(lambda records: [game.id for game in records.games("", 999)])
    )
