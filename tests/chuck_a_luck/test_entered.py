"""Real dice: whoever rolls says what they show."""

import pytest

from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.engine.verify import verify
from dealordice.rooms.verify import verify as verify_room
from tests.support.playing import DICE, Player, pointers, refusal
from tests.support.rooms import Host


def test_a_lone_game(http):
    player, bet = Player(http, DICE, draws="entered"), {"amount": 5, "number": 2}
    assert (
        pointers(player.send("bets", **bet)) == pointers(player.send("bets", **bet, dice=[1, 2])) == ["/dice"]
    )
    assert pointers(player.send("bets", **bet, dice=[1, 2, 7])) == ["/dice/2"]
    assert pointers(player.send("bets", **bet, dice=[1, 2, 3], client_seed="x")) == ["/client_seed"]
    assert pointers(Player(http, DICE).send("rolls", bets=[bet], dice=[1, 2, 3])) == ["/dice"]
    assert player.read() == player.game
    assert player.move("bets", **bet, dice=[2, 2, 5])["balance"] == 20
    assert player.move("rolls", bets=[bet], dice=[1, 3, 5])["last_roll"]["client_seed"] == ""
    player.move("bets", amount=0)
    transcript = player.read("transcript")
    verify(KINDS, transcript, entered=True)
    transcript["events"][0]["dice"] = [2, 1, 5]
    with pytest.raises(Mismatch, match="net"):
        verify(KINDS, transcript, entered=True)


def test_in_a_room_betting_ends_before_the_roll(http_on_each_database):
    host = Host(http_on_each_database, DICE, draws="entered")
    red, blue = host.join("Red"), host.join("Blue")
    placed = red.bet(5, 2)["answer"]
    assert host.room["actions"] == ["no-more-bets"]
    assert refusal(host.send("settle", prompt=1, dice=[2, 2, 5])) == (409, "wrong_phase")
    assert refusal(host.send("no-more-bets", prompt=2)) == (409, "prompt_closed")

    room = host.move("no-more-bets", prompt=1)
    assert (room["phase"], room["actions"], room["prompt"]["number"], room["prompt"]["answered"]) == (
        "roll",
        ["settle"],
        1,
        1,
    )
    assert (
        refusal(blue.send("bets", bets=[]))
        == refusal(host.send("countdown", prompt=1, seconds=5))
        == (409, "prompt_closed")
    )
    for action, fields in (
        ("no-more-bets", {"prompt": 1}),
        ("seats/1/token", {}),
        ("chips", {"seats": [{"number": 1, "amount": -1}]}),
    ):
        assert refusal(host.send(action, **fields)) == (409, "wrong_phase")
    assert pointers(host.send("settle", prompt=1)) == ["/dice"]
    assert (host.read(), red.read()["answer"]) == (room, placed)

    room = host.settle(dice=[2, 2, 5])
    assert (room["phase"], room["prompt"]["number"], red.read()["score"]) == ("bet", 2, 20)
    host.move("no-more-bets", prompt=2)
    host.move("close")
    verify_room(ROOM_KINDS, host.read("transcript"), entered=True)


def test_a_room_whose_dice_the_server_rolls_takes_neither(http):
    host = Host(http, DICE)
    assert refusal(host.send("no-more-bets", prompt=1)) == (409, "wrong_phase")
    assert pointers(host.send("settle", prompt=1, dice=[1, 1, 1])) == ["/dice"]


def test_a_countdown_that_settles_calls_no_more_bets(clock, start_app):
    host = Host(start_app(), DICE, draws="entered")
    host.join("Red").bet(1, 1)
    host.move("countdown", prompt=1, seconds=10, settle=True)
    room = host.at(clock, clock.after(10))
    assert (room["phase"], room["prompt"]["answered"], room["prompt"]["closes_at"]) == ("roll", 1, None)
    host.settle(dice=[1, 1, 1])
    host.move("close")
    transcript = host.read("transcript")
    assert (transcript["events"][1]["type"], transcript["events"][1]["by"]) == ("no_more_bets", "clock")
    verify_room(ROOM_KINDS, transcript, entered=True)
