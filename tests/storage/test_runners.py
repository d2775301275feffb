import asyncio
import sqlite3
from contextlib import closing

import psycopg
import pytest

from dealordice.errors import Unavailable
from dealordice.storage import sqlite
from dealordice.storage.records import Receipt
from tests.support.units import query, row, run, stored_ids


def test_a_failed_unit_leaves_nothing_behind_and_spares_its_neighbours(database_url):
    def half_done(records):
        records.add_game(row("b"))
        raise LookupError

    async def work(database):
        units = [
            lambda records: records.add_game(row("a")),
            half_done,
            lambda records: records.add_game(row("c")),
        ]
        return await asyncio.gather(*map(database.write, units), return_exceptions=True)

    assert [type(result) for result in run(database_url, work)] == [type(None), LookupError, type(None)]
    assert stored_ids(database_url) == ["a", "c"]


def test_deleting_a_game_takes_its_events_and_receipts_but_not_a_game_that_has_moved(database_url):
    def unit(records):
        records.add_game(row("a"))
        records.save_move("a", 1, "now", 1, "{}", "event")
        records.add_receipt(Receipt("a", "player", "key", "hash", 1, "now", 1, "{}"))
        deleted = records.mark_deleted(row("a")), records.mark_deleted(records.game("a"))
        assert records.erase_some("a")
        return deleted, records.events("a", 0, 9), records.receipt("a", "player", "key")

    assert run(database_url, lambda database: database.write(unit)) == ((False, True), [], None)


@pytest.mark.parametrize("key", [None, "key"])
def test_a_full_queue_refuses_at_once(database_url, key):
    async def work(database):
        writes = (database.write(lambda records: None, key) for _ in range(12_005))
        return await asyncio.gather(*writes, return_exceptions=True)

    assert [isinstance(result, Unavailable) for result in run(database_url, work)] == [False] * 12_000 + [
        True
    ] * 5


def test_sqlite_syncs_every_commit(tmp_path):
    def pragmas(records):
        return [query(f"PRAGMA {name}")(records)[0][0] for name in ("journal_mode", "synchronous")]

    assert run(f"sqlite:///{tmp_path}/games.db", lambda database: database.write(pragmas)) == ["wal", 2]


def test_postgres_syncs_every_commit_even_if_the_database_would_not(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {connection.info.dbname} SET synchronous_commit = off")
    shown = run(url, lambda database: database.write(query("SHOW synchronous_commit")))
    assert shown == [("on",)]


def test_while_another_program_holds_the_sqlite_lock_reads_go_on_and_writes_wait(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "WAIT_SECONDS", 0.5)

    async def work(database):
        with closing(sqlite3.connect(database.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(Unavailable):
                await database.write(lambda records: records.add_game(row("a")))
            waiting = asyncio.create_task(database.write(lambda records: records.add_game(row("b"))))
            await asyncio.sleep(0.01)
            assert await database.read(lambda records: records.games("", 9)) == []
            assert not waiting.done()
        await waiting

    url = f"sqlite:///{tmp_path}/games.db"
    run(url, work)
    assert stored_ids(url) == ["b"]
