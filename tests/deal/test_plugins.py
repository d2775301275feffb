from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from dealordice import Banker, Situation
from tests.support.brute_force import brute_force
from tests.support.playing import DEAL, DEMO_CASES, DICE, Player, all_at_once, demo_deal, pointers, refusal
from tests.support.processes import eventually, run_command
from tests.support.rooms import demo_room


@pytest.fixture
def server(sqlite_servers, plugins):
    return sqlite_servers("with plug-ins", PYTHONPATH=plugins)


@pytest.fixture
def http(server):
    return server.http


@pytest.mark.slow
def test_an_installed_banker_is_listed_and_played_against(server, http):
    items = {item["name"]: item for item in http.get(f"{DEAL}/bankers").json()["items"]}
    assert items["stingy"]["description"].startswith("Offers the middle prize")
    assert items["stingy"]["options"]["properties"]["tip"]["default"] == 10
    assert Player(http, DEAL, banker="stingy").game["rules"]["banker_options"] == {"tip": 10}
    too_much = http.post(f"{DEAL}/games", json={"banker": "stingy", "banker_options": {"tip": 1001}})
    assert pointers(too_much) == ["/banker_options/tip"]

    player = demo_deal(http, banker="stingy", banker_options={"tip": 7})
    analysis = player.read("analysis")
    assert (analysis["offer"], analysis["advice"]["banker"]) == (10_007, "stingy")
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


@pytest.mark.slow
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


def test_advice_is_against_the_real_plug_in_where_it_can_be_asked_about_every_position(http):
    class Tenth(Banker):
        def offer(self, situation):
            return sum(situation.remaining) // len(situation.remaining) // 10

    player, cautious = demo_deal(http, banker="tenth"), {"risk_aversion": 3, "wealth": 1000}
    analysis = player.read("analysis", **cautious)
    board = tuple(sorted(100 * prize for prize in DEMO_CASES))
    remaining = tuple(prize for prize in board if prize not in (50_000, 2_500_000, 25_000_000))
    exact = brute_force(Situation(board, remaining, 1, (3, 2, 2, 1)), Tenth(), 3, 100_000)
    advice = analysis["advice"]
    assert (advice["action"], advice["banker"], analysis["advice_note"]) == ("deal", "tenth", None)
    assert advice["play_on_value"] == round(exact) / 100
    player.finish()
    review = player.read("review", **cautious)
    assert (review["banker"], review["decisions"][0]["play_on_value"]) == ("tenth", advice["play_on_value"])


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"banker": "bluffing"}, "its offers depend on the whole history"),
        ({"banker": "slow"}, "ran out of time"),
        ({"banker": "tenth", "prizes": list(range(20)), "rounds": [3, 9]}, "over 20,000 positions"),
    ],
)
def test_where_it_cannot_the_note_says_why(http, fields, why):
    analysis = demo_deal(http, **fields).read("analysis")
    assert (analysis["advice"]["banker"], why in analysis["advice_note"]) == ("average", True)


def test_a_banker_that_remembers_is_told_the_history_and_a_seed_that_is_fixed_for_the_game(http):
    def offers(about, **fields):
        player = Player(http, DEAL, banker="telling", banker_options={"about": about}, **fields)
        player.move("pick", case=7, client_seed="alice")
        return [round(offer["amount"] * 100) for offer in player.finish()["offers"]]

    assert offers("offers") == [1, 2, 6, 24]
    assert offers("opened", seed="demo")[0] == 100 * (500 + 2 * 1000 + 3 * 100) + 1
    [first], [second] = set(offers("seed")), set(offers("seed"))
    assert first != second
    assert offers("seed", seed="demo") == offers(
        "seed", seed="demo", prizes=list(range(10)), rounds=[3, 2, 2, 1]
    )

    room = demo_room(http, banker="telling", banker_options={"about": "opened"})
    assert room.move("offer")["offer"] == 500 + 2 * 25_000 + 3 * 250_000 + 0.01
    free = http.post(f"{DEAL}/analysis", json={"banker": "bluffing", "remaining": [1, 100, 500]}).json()
    assert "The average banker's offer stands in" in free["advice_note"]


def test_the_example_that_remembers_bluffs_with_its_last_offer(http):
    player = demo_deal(http, banker="bluffing", banker_options={"bluffs": 1})
    assert [offer["amount"] for offer in player.finish()["offers"]] == [161110.1] * 4  # 70% of 1,611,101 / 7
