import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.commands import call
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, demo_deal


def test_only_migrate_makes_a_database(database_url):
    refused = call("export", database_url=database_url)
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert "up to date" in call("migrate", database_url=database_url).stdout
    assert sql(database_url, "SELECT count(*) FROM games") == [(0,)]


def test_export_gives_a_row_for_each_game_and_no_secret(start_app, database_url):
    http = start_app(database_url)
    dealt = demo_deal(http, title="Class 3B", player="=Zoë")
    dealt.move("offer")
    dealt.move("decision", deal=True)
    dice = Player(http, DICE, title="class 3b ", seed="demo")
    dice.move("bets", amount=5, number=4, client_seed="alice")
    dice.move("quit")
    Player(http, DEAL, title="Class 3B").move("pick", case=1)
    Player(http, DEAL, title="Another")

    output = call("export", "--title", "Class 3B", database_url=database_url).stdout
    columns = ("game", "player", "phase", "outcome", "winnings", "held_amount", "balance")
    assert [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(output))] == [
        ["deal-or-no-deal", "'=Zoë", "finished", "deal", "230157", "100000", ""],
        ["chuck-a-luck", "", "finished", "quit", "5", "", "15"],
        ["deal-or-no-deal", "", "open", "", "", "", ""],
    ]
    assert len(call("export", database_url=database_url).stdout.splitlines()) == 5


def test_only_the_export_for_excel_has_a_byte_order_mark(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    Player(start_app(url), DICE, player="Zoë")
    plain = call("export", database_url=url).stdout
    assert (plain[:8], ",Zoë," in plain, plain[-2:]) == ("id,game,", True, "\r\n")
    assert call("export", "--excel", database_url=url).stdout == "\ufeff" + plain


@pytest.mark.slow
def test_purge_removes_old_games_whole_and_no_others(start_app, database_url):
    http = start_app(database_url)
    for _ in range(210):  # more than a page
        Player(http, DICE).move("quit", headers={"Idempotency-Key": "k"})
    revived = Player(http, DICE)
    long_ago = "2020-01-01T00:00:00.000Z"
    sql(database_url, f"UPDATE games SET created_at = '{long_ago}', updated_at = '{long_ago}'")
    revived.move("bets", amount=1, number=1)

    assert call("purge", "--older-than", 30, database_url=database_url).stdout == "Deleted 210 games.\n"
    counts = [sql(database_url, f"SELECT count(*) FROM {table}") for table in ("games", "events", "receipts")]
    assert counts == [[(1,)], [(1,)], [(0,)]]
    assert revived.read() == revived.game


def test_a_backup_taken_under_load_can_be_served(start_app, tmp_path):
    live, copy = f"sqlite:///{tmp_path}/live.db", tmp_path / "copy.db"
    player, stop = Player(start_app(live), DICE, balance=10**6), threading.Event()

    player.move("bets", amount=1, number=1)

    def keep_betting():
        while not stop.is_set():
            player.move("bets", amount=1, number=1)

    with ThreadPoolExecutor() as pool:
        betting = pool.submit(keep_betting)
        result = call("backup", copy, database_url=live)
        stop.set()
    betting.result()
    assert result.returncode == 0
    assert "already exists" in call("backup", copy, database_url=live).stderr
    assert copy.stat().st_mode & 0o077 == (tmp_path / "live.db").stat().st_mode & 0o077 == 0

    restored = Player.resume(start_app(f"sqlite:///{copy}"), player.path, player.token)
    events = restored.read("transcript")["events"]
    assert len(events) == restored.game["version"] > 0
    assert events == player.read("transcript")["events"][: len(events)]
    assert restored.finish()["phase"] == "finished"
