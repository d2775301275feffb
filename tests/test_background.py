"""Each background loop outlives an error from the database, logs it, and catches up."""

import asyncio

import pytest

from dealordice import background
from tests.support.databases import sql
from tests.support.playing import DICE, Player, watching
from tests.support.processes import eventually
from tests.support.rooms import Host

# With a column missing, every query of the table fails, and on PostgreSQL not as a lost connection would.
BREAK, MEND = (f"ALTER TABLE rooms RENAME COLUMN {names}" for names in ("version TO away", "away TO version"))


@pytest.mark.slow
def test_the_poll(serve, database_url):
    first, second = serve(database_url=database_url), serve(database_url=database_url)
    host = Host(first.http, DICE)
    with watching(second.http, host.path) as messages:
        next(messages)
        sql(database_url, BREAK)
        eventually(lambda: "The poll for changes failed" in second.log())
        sql(database_url, MEND)
        room = host.settle()
        assert next(messages)[2] == room


@pytest.mark.slow
def test_the_sweep(start_app, serve, database_url):
    http = start_app(database_url)
    host, player = Host(http, DICE), Player(http, DICE)
    for table in ("rooms", "games"):
        sql(database_url, f"UPDATE {table} SET updated_at = '2020-01-01T00:00:00.000Z'")
    sql(database_url, BREAK)
    server = serve(database_url=database_url, retention_days=1)
    eventually(lambda: "The sweep of old games failed" in server.log())
    sql(database_url, MEND)
    eventually(lambda: host.get().status_code == player.get().status_code == 404)


def test_a_bug_is_logged_with_its_traceback_and_ends_no_loop(monkeypatch, caplog):
    monkeypatch.setattr(background, "RETRY_SECONDS", 0)
    errors = [asyncio.CancelledError(), KeyError("second"), ZeroDivisionError("first")]

    async def step():
        raise errors.pop()

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(background.repeat("A chore", step))
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError, KeyError]
