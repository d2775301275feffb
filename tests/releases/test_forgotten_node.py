"""A node of the last release that was not stopped for the upgrade refuses everything, and spoils nothing."""

import pytest

from dealordice.storage.connect import open_database
from dealordice.storage.tables import metadata
from tests.support.commands import complaint
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, demo_deal, refusal
from tests.support.processes import eventually
from tests.support.rooms import Host

pytestmark = pytest.mark.slow


def every_row(url):
    return {table: sorted(sql(url, f"SELECT * FROM {table}"), key=repr) for table in metadata.tables}


def test_it_changes_nothing_once_the_database_is_migrated(last_release, database_url, start_app, tmp_path):
    with last_release.server(tmp_path, database_url=database_url).start() as old:
        player, host, timed = demo_deal(old.http), Host(old.http, DICE), Host(old.http, DICE)
        seat, own_game = host.join("Red"), Host(old.http, DICE, mode="apart").join("Red").start_game()
        assert "runs release 1.2 or earlier" in complaint("play", "dice", "--url", old.url)

        open_database(database_url).migrate()
        sql(database_url, f"UPDATE rooms SET due_at = updated_at WHERE id = '{timed.room['id']}'")
        before = every_row(database_url)
        eventually(lambda: timed.room["id"][:8] in old.log())  # Its clock has tried the room, and failed.
        answers = [
            old.http.get("/readyz"),
            old.http.post(f"{DEAL}/games"),
            old.http.post(f"{DEAL}/rooms"),
            player.get(),
            player.send("offer"),
            player.delete(),
            own_game.send("quit"),
            host.get(),
            host.try_join("Blue"),
            seat.send("bets", bets=[]),
            host.send("settle", prompt=1),
            host.delete("/seats/1"),
            host.delete(),
        ]
        assert {refusal(answer) for answer in answers} == {(503, "unavailable")}
        assert every_row(database_url) == before

    assert Player.resume(start_app(database_url), player.path, player.token).move("offer")["offer"] == 230157
