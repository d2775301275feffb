"""With real boxes, a slip can be mended until the end."""

import json

import pytest

from tests.support.commands import call
from tests.support.playing import DEAL, Player, refusal
from tests.support.rooms import Host

BOARD = {"prizes": [1, 10, 100, 1000, 5000], "rounds": [2, 1], "draws": "entered", "swap": True}


def at_first_offer(table):
    table.move("pick", case=1)
    table.move("open", case=2, amount=1)
    table.move("open", case=3, amount=10)
    table.move("offer")
    return table


def amounts(view):
    return [case["amount"] for case in view["cases"]]


def verified(table, folder):
    (file := folder / "transcript.json").write_text(json.dumps(table.read("transcript")))
    return call("verify", "--entered", str(file)).returncode == 0


def test_a_prize_that_was_wrongly_struck_off_can_be_won(http, tmp_path):
    player = at_first_offer(Player(http, DEAL, **BOARD))
    player.move("decision", deal=False)
    game = player.move("correct", case=3, amount=5000)
    assert [prize["amount"] for prize in game["prizes"] if prize["in_play"]] == [10, 100, 1000]
    assert (game["offers"][0]["amount"], game["actions"]) == (2033.33, ["open", "correct"])
    assert amounts(player.move("correct", case=2, amount=5000)) == [None, 5000, 1, None, None]
    assert player.move("correct", held_case=4)["held_case"] == 4
    player.move("open", case=1, amount=100)
    assert player.move("offer")["offer"] == 505
    player.move("decision", deal=False)
    player.move("swap", swap=False)
    assert amounts(player.move("reveal", amount=10)) == [100, 5000, 1, 10, 1000]
    assert refusal(player.send("correct", case=2, amount=1)) == (409, "game_finished")
    assert verified(player, tmp_path)


def test_a_room_keeps_its_prompt_its_answers_and_its_countdown(http, tmp_path):
    host = Host(http, DEAL, **BOARD)
    ada, ben = host.join("Ada"), host.join("Ben")
    at_first_offer(host)
    ada.answer("decision", deal=True)
    before = host.move("countdown", prompt=1, seconds=600)["prompt"]
    assert host.move("correct", case=3, amount=5000)["prompt"] == before
    host.settle()
    host.move("open", case=4, amount=100)
    host.move("offer")
    host.settle()
    ben.answer("swap", swap=True)
    host.move("correct", held_case=5)
    host.settle()
    host.move("reveal", amount=10)
    assert host.standings("name", "score") == [("Ada", 2033.33), ("Ben", 1000)]
    assert verified(host, tmp_path)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"case": 4, "amount": 100}, "case_unavailable"),
        ({"held_case": 2}, "case_unavailable"),
        ({"case": 2, "amount": 7}, "prize_unavailable"),
        ({"held_case": 6}, "invalid_request"),
        ({"case": 2}, "invalid_request"),
        ({"case": 2, "amount": 100, "held_case": 4}, "invalid_request"),
        ({}, "invalid_request"),
    ],
)
def test_a_bad_correction_changes_nothing(http, fields, code):
    player = at_first_offer(Player(http, DEAL, **BOARD))
    assert refusal(player.send("correct", **fields))[1] == code
    assert player.read() == player.game


def test_the_servers_own_draws_cannot_be_corrected(http):
    player = Player(http, DEAL)
    player.move("pick", case=1)
    assert refusal(player.send("correct", held_case=2)) == (409, "wrong_phase")


def test_corrections_are_bounded_and_one_that_changes_nothing_is_not_counted(http):
    player = at_first_offer(Player(http, DEAL, **BOARD))
    assert player.game["version"] == player.move("correct", case=2, amount=1)["version"]
    for count in range(100):
        player.move("correct", held_case=4 + count % 2)
    assert player.game["actions"] == ["decision", "undo"]
    assert refusal(player.send("correct", held_case=1))[1] == "limit_reached"


def test_an_offer_for_other_prizes_than_are_in_play_is_refused(http):
    host = Host(http, DEAL, **BOARD, banker="human")
    host.move("pick", case=1)
    host.move("open", case=2, amount=1)
    host.move("open", case=3, amount=10)
    host.move("undo", case=3)
    host.move("open", case=3, amount=5000)
    offer = {"token": host.banker_token, "amount": 900, "opened": [2, 3]}
    assert refusal(host.send("offer", **offer, remaining=[100, 1000, 5000])) == (409, "wrong_phase")
    assert host.move("offer", **offer, remaining=[1000, 10, 100])["offer"] == 900
