"""A room judges every decision by one yardstick, and shows a seat's review only to it and the host."""

import pytest

from tests.support.playing import DEAL, refusal
from tests.support.rooms import Host, bearer, demo_room, ok

CAUTIOUS = {"risk_aversion": 4, "wealth": 50}


def judged_by(figures):
    return {name: figures[name] for name in CAUTIOUS}


def get(host, path, token):
    return host.http.get(path, headers=bearer(token) if token else {})


def test_every_review_and_analysis_of_a_shared_board_uses_it(http_on_each_database):
    host = demo_room(http_on_each_database)
    ada = host.join("Ada")
    assert host.move("offer")["yardstick"] == {"risk_aversion": 1, "wealth": None}
    ada.answer("decision", deal=True)
    assert host.move("yardstick", risk_aversion=0)["prompt"]["answered"] == 1
    host.settle()
    host.move("close")
    assert refusal(host.send("yardstick", token=ada.token))[0] == 403
    assert host.move("yardstick", **CAUTIOUS)["yardstick"] == CAUTIOUS
    assert judged_by(host.read("analysis", round=1)["advice"]) == CAUTIOUS
    assert judged_by(ok(get(host, f"{host.path}/review", host.token))["items"][0]) == CAUTIOUS
    assert judged_by(ok(get(host, f"{host.path}/seat/review", ada.token))) == CAUTIOUS
    assert judged_by(host.read("analysis", round=1, wealth=7)["advice"]) == CAUTIOUS | {"wealth": 7}
    assert host.rematch().room["yardstick"] == CAUTIOUS


def test_a_seats_own_game_uses_it_and_is_reviewed_only_by_that_seat_and_the_host(http):
    host = Host(http, DEAL, mode="apart", yardstick=CAUTIOUS)
    ada, ben = host.join("Ada"), host.join("Ben")
    (game := ada.start_game()).finish()
    assert judged_by(game.read("analysis", round=1)["advice"]) == CAUTIOUS
    for token in (ada.token, host.token):
        assert judged_by(ok(get(host, f"{game.path}/review", token))) == CAUTIOUS
    assert [get(host, f"{game.path}/review", token).status_code for token in (None, ben.token)] == [401, 403]


@pytest.mark.parametrize("part", ["review", "review?format=csv", "review.csv", "results.xlsx?decisions=true"])
def test_only_the_host_reads_everyones_review(http, part):
    host = demo_room(http)
    ada = host.join("Ada")
    host.move("close")
    tokens = None, ada.token, host.token
    assert [get(host, f"{host.path}/{part}", token).status_code for token in tokens] == [401, 403, 200]
