from collections import Counter
from functools import partial

import pytest

from tests.support.playing import DEAL, DICE, Player, all_at_once, demo_deal


def race(nodes, player, moves):
    """Sends the moves all at once, spread over the nodes, and counts the answers by code."""
    calls = [
        partial(player.send, action, via=nodes[n % len(nodes)].http, **fields)
        for n, (action, fields) in enumerate(moves)
    ]
    return Counter(answer.json().get("code", "ok") for answer in all_at_once(calls))


def test_of_50_conflicting_moves_over_two_processes_exactly_one_wins(two_nodes):
    http = two_nodes[0].http
    player = Player(http, DEAL)
    player.move("pick", case=1)
    assert race(two_nodes, player, [("open", {"case": 2})] * 50) == {"ok": 1, "case_unavailable": 49}
    assert player.read()["version"] == 2

    player = demo_deal(http, rounds=[3])
    player.move("offer")
    decisions = [("decision", {"deal": n % 4 < 2}) for n in range(50)]
    assert race(two_nodes, player, decisions) == {"ok": 1, "game_finished": 49}
    [decision] = [event for event in player.read("events")["items"] if event["type"] == "decision"]
    assert player.read()["result"]["winnings"] == (230157 if decision["deal"] else 100000)

    player = Player(http, DICE, balance=1000)
    guarded = ("bets", {"amount": 1, "number": 1, "headers": {"If-Match": '"0"'}})
    assert race(two_nodes, player, [guarded] * 50) == {"ok": 1, "version_mismatch": 49}


def test_50_moves_that_do_not_conflict_all_land(two_nodes):
    player = Player(two_nodes[0].http, DEAL, prizes=list(range(60)), rounds=[55])
    player.move("pick", case=60)
    assert race(two_nodes, player, [("open", {"case": case}) for case in range(1, 51)]) == {"ok": 50}
    events = player.read("events")["items"]
    assert [event["version"] for event in events] == list(range(1, 52))
    assert sorted(event["cases"][0]["number"] for event in events[1:]) == list(range(1, 51))


@pytest.mark.slow
def test_parallel_bets_over_several_workers_never_overdraw(serve, database_url):
    server = serve(database_url=database_url, workers=2)
    player = Player(server.http, DICE, balance=20, seed="demo")
    codes = race([server], player, [("bets", {"amount": 7, "number": 3})] * 50)
    assert set(codes) == {"ok", "insufficient_funds"}
    balance = 20
    for event in player.read("events")["items"]:
        assert balance >= 7
        balance += event["net"]
    game = player.read()
    assert (game["balance"], game["rolls"]) == (balance, codes["ok"])
