"""Looks into a database from outside the service."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import psycopg
from sqlalchemy import NullPool, create_engine

from dealordice.chuck_a_luck.kind import DICE
from dealordice.chuck_a_luck.requests import RollRequest
from dealordice.engine.access import Owner
from dealordice.engine.commands import Attempt
from dealordice.engine.games import Games
from dealordice.paths import Paths
from dealordice.rooms.seating import SeatGames
from dealordice.storage.connect import open_database


@contextmanager
def connected(url):
    engine = create_engine(url.replace("postgres://", "postgresql+psycopg://"), poolclass=NullPool)
    with engine.begin() as connection:
        yield connection


def sql(url, statement):
    with connected(url) as connection:
        result = connection.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


def restore(url, folder):
    """Loads the folder's dump for this kind of database."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((folder / "sqlite.sql").read_text("utf-8"))
    else:
        with psycopg.connect(url) as connection:
            connection.execute((folder / "postgres.sql").read_text("utf-8"))


def add_rolls(url, player, times, bets=1):
    """Plays a long dice game quickly, through the engine instead of HTTP."""
    attempt = Attempt(player.game["id"], player.token)
    roll = RollRequest(bets=[{"amount": 1, "number": 1 + place % 6} for place in range(bets)])

    async def play():
        database = open_database(url)
        games = Games(
            DICE,
            database,
            Paths(),
            on_change=lambda *_, **__: None,
            seating=SeatGames({}, Paths()),
            owner=Owner(),
        )
        for start in range(0, times, 100):
            await asyncio.gather(*(games.play(attempt, roll) for _ in range(min(100, times - start))))
        await database.close()

    asyncio.run(play())
