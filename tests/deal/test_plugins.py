from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.playing import DEAL, DICE, Player, all_at_once, demo_deal, pointers, refusal
from tests.support.processes import eventually, run_command


@pytest.fixture
def server(sqlite_servers, plugins):
    return sqlite_servers("with plug-ins", PYTHONPATH=plugins)


@pytest.fixture
def http(server):
    return server.http


def test_an_installed_banker_is_listed_and_played_against(server, http):
    items = {item["name"]: item for item in http.get(f"{DEAL}/bankers").json()["items"]}
    assert items["stingy"]["description"].startswith("Offers the middle prize")
    assert items["stingy"]["options"]["properties"]["tip"]["default"] == 10
    assert Player(http, DEAL, banker="stingy").game["rules"]["banker_options"] == {"tip": 10}
    too_much = http.post(f"{DEAL}/games", json={"banker": "stingy", "banker_options": {"tip": 1001}})
    assert pointers(too_much) == ["/banker_options/tip"]

    player = demo_deal(http, banker="stingy", banker_options={"tip": 7})
    analysis = player.read("analysis")
    assert (analysis["offer"], analysis["advice"]["banker"]) == (10_007, "average")
    answers = all_at_once([lambda: player.send("offer")] * 10)
    assert {(answer.json()["offer"], answer.json()["version"]) for answer in answers} == {(10_007, 3)}
    player.move("decision", deal=True)
    # The command runs where the plug-in is not installed.
    verified = run_command("verify", server.url + player.path)
    assert (verified.returncode, "taken as recorded" in verified.stdout) == (0, True)

    assert {"missing", "not-a-banker"}.isdisjoint(items)
    assert "no_such_module" in server.log()
    assert demo_deal(http, banker="average").move("offer")["offer"] == 230157.29


def test_a_banker_that_raises_or_talks_nonsense_fails_and_changes_nothing(http):
    nonsense = [
        {"banker": "babbling", "banker_options": {"says": says}}
        for says in (None, "5", 1.5, True, -1, 10**15)
    ]
    for fields in [{"banker": "raising"}, {"banker": "exiting"}, *nonsense]:
        player = demo_deal(http, **fields)
        answer = player.send("offer")
        assert refusal(answer) == (503, "banker_failed")
        assert answer.headers["Retry-After"]
        assert "vault" not in answer.text
        assert player.read() == player.game
        assert refusal(player.send("offer", token="wrong")) == (403, "wrong_token")
    fields = {"banker": "babbling", "banker_options": {"says": "no board"}}
    assert refusal(http.post(f"{DEAL}/games", json=fields)) == (503, "banker_failed")


def test_a_banker_that_hangs_holds_up_neither_other_games_nor_the_exit(serve, plugins, tmp_path):
    server = serve(PYTHONPATH=plugins)
    http, other = server.http, Player(server.http, DICE, balance=1000)
    process = psutil.Process(server.process.pid)
    for name in ("sleeping", "spinning"):
        player = demo_deal(http, banker=name)
        with ThreadPoolExecutor() as pool:
            stuck = pool.submit(player.send, "offer")
            eventually((tmp_path / f"{name}-was-called").exists)
            other.move("bets", amount=1, number=1)
            assert not stuck.done()
            assert refusal(stuck.result()) == (503, "banker_failed")
        assert player.read() == player.game
    eventually(lambda: process.cpu_percent(0.5) < 10)  # The endless loop has been stopped.

    # One call is asleep already, and a sleep cannot be interrupted.
    player = demo_deal(http, banker="sleeping")
    details = [answer.json()["detail"] for answer in all_at_once([lambda: player.send("offer")] * 70)]
    assert sum("took more than 2 seconds" in detail for detail in details) == 63
    assert sum("too many unanswered calls" in detail for detail in details) == 7
    assert demo_deal(http, banker="stingy").move("offer")["offer"] == 10_010
    assert server.stop() == 0


def test_a_game_outlives_the_removal_of_its_banker(http, sqlite_server):
    player = demo_deal(http, banker="stingy")
    without = sqlite_server.http
    assert without.get(player.path).json() == player.game
    assert refusal(player.send("offer", via=without)) == (503, "banker_failed")
