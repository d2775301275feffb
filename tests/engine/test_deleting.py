import asyncio

import pytest

from dealordice.engine import retention
from dealordice.errors import Unavailable
from dealordice.storage.connect import open_database
from dealordice.storage.records import Records
from tests.support.databases import add_rolls, sql
from tests.support.playing import DICE, Player, refusal
from tests.support.processes import eventually
from tests.support.units import query

TABLES = ("games", "events", "receipts")


def counts(url):
    return [sql(url, f"SELECT count(*) FROM {table}")[0][0] for table in TABLES]


def long_game(http, url):
    player = Player(http, DICE, balance=10**6, title="A secret party")
    add_rolls(url, player, 300)
    sql(url, "INSERT INTO receipts SELECT game_id, 'player', version, '', 0, '', 1, body FROM events")
    return player


def purge(url):
    async def run():
        database = open_database(url)
        try:
            return await retention.purge(database, days=0)
        finally:
            await database.close()

    return asyncio.run(run())


@pytest.mark.parametrize("by", ["player", "purge"])
def test_a_long_game_goes_in_steps_of_200_rows(start_app, database_url, monkeypatch, by):
    player, left, erase_some = long_game(start_app(database_url), database_url), [], Records.erase_some

    def watched(records, game_id):
        left.append(sum(query(f"SELECT count(*) FROM {table}")(records)[0][0] for table in TABLES))
        return erase_some(records, game_id)

    monkeypatch.setattr(Records, "erase_some", watched)
    assert player.delete().status_code == 204 if by == "player" else purge(database_url) == 1
    assert (left, counts(database_url)) == ([601, 401, 201, 1], [0, 0, 0])


def test_a_delete_that_is_cut_short_shows_nothing_and_is_finished_at_the_next_start(
    start_app, database_url, monkeypatch
):
    player = long_game(start_app(database_url), database_url)

    async def away(*_):
        raise Unavailable

    monkeypatch.setattr("dealordice.engine.games.erase", away)
    assert player.delete().status_code == 204
    for answer in (player.get(), player.get("events"), player.send("quit"), player.delete()):
        assert refusal(answer) == (404, "game_not_found")
    assert sql(database_url, "SELECT title, snapshot FROM games") == [(None, "")]
    start_app(database_url)
    eventually(lambda: counts(database_url) == [0, 0, 0])


def test_a_game_that_cannot_be_deleted_does_not_stop_a_purge(start_app, database_url, caplog):
    http = start_app(database_url)
    stuck, *_ = sorted((Player(http, DICE) for _ in range(20)), key=lambda player: player.game["id"])
    sql(database_url, "CREATE TABLE pins (game_id TEXT REFERENCES games (id))")
    sql(database_url, f"INSERT INTO pins VALUES ('{stuck.game['id']}')")
    assert purge(database_url) == 19
    assert stuck.read() == stuck.game
    assert f"{stuck.game['id'][:8]} was skipped" in caplog.text
