"""With `final_reveal`, the held case keeps its secret until one press opens it."""

import json

from tests.support.commands import call
from tests.support.playing import DEAL, demo_deal, refusal
from tests.support.rooms import Host, demo_room

HELD = 100_000  # in the demo's case 7


def assert_verifies(table, folder):
    (file := folder / "transcript.json").write_text(json.dumps(table.read("transcript")))
    result = call("verify", str(file))
    assert result.returncode == 0, result.stderr


def assert_is_secret(view):
    assert (view["phase"], view["actions"], view["fairness"]["server_seed"]) == ("reveal", ["reveal"], None)
    assert {case["amount"] for case in view["cases"] if case["state"] != "opened"} == {None}


def test_a_game_waits_for_the_press(http, tmp_path):
    player = demo_deal(http, final_reveal=True)
    player.move("offer")
    assert_is_secret(player.move("decision", deal=True))
    assert player.game["result"] is None
    assert refusal(player.send("reveal", amount=HELD)) == (422, "invalid_request")
    assert player.move("reveal")["result"]["held_amount"] == HELD
    assert_verifies(player, tmp_path)


def test_a_room_scores_a_deal_at_once_and_the_case_at_the_press(http, tmp_path):
    for ending in ("reveal", "close"):
        host = demo_room(http, final_reveal=True, rounds=[3])
        ada, ben = host.join("Ada"), host.join("Ben")
        offer = host.move("offer")["offer"]
        ada.answer("decision", deal=True)
        ben.answer("decision", deal=False)
        assert_is_secret(host.settle())
        assert (ada.read()["score"], ben.read()["score"]) == (offer, None)
        host.move(ending)
        assert ben.read()["score"] == HELD
        assert_verifies(host, tmp_path)


def test_closing_homework_opens_a_case_that_only_waited_for_the_press(http, tmp_path):
    host = Host(http, DEAL, mode="apart", final_reveal=True)
    player = host.join("Ada").start_game()
    player.move("pick", case=1)
    assert_is_secret(player.refuse_every_offer())
    host.move("close")
    assert host.standings("rank", "score") == [(1, player.read()["cases"][0]["amount"])]
    assert_verifies(host, tmp_path)
