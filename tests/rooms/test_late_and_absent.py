"""A room plays on as people arrive late, or go home."""

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.rooms.verify import verify
from tests.support.playing import DEAL, DICE
from tests.support.rooms import Host, demo_room


def play_to_the_swap(host):
    while host.room["phase"] != "swap":
        if host.room["phase"] == "open":
            host.open_round()
            host.move("offer")
        host.settle()


def test_a_late_joiner_answers_the_open_offer_or_swap(http):
    host = demo_room(http, swap=True)
    host.move("offer")
    host.join("At the offer").answer("decision", deal=True)
    play_to_the_swap(host)
    host.join("At the swap").answer("swap", swap=False)
    host.settle()
    assert host.standings("name", "score") == [("At the offer", 230157), ("At the swap", 100000)]


def test_a_late_joiner_bets_on_the_open_roll_with_the_full_balance(http):
    host = Host(http, DICE, seed="demo", balance=10)
    host.settle(client_seed="alice")
    host.join("Late").bet(10, 6)
    assert host.settle()["last_roll"]["dice"] == [6, 5, 6]
    assert host.standings("score") == [(30,)]


def test_absent_players_hold_nobody_up(http):
    host = demo_room(http, swap=True)
    host.join("Gone home")
    host.move("offer")
    play_to_the_swap(host)
    assert host.settle()["phase"] == "finished"
    assert host.standings("score") == [(100000,)]

    dice = Host(http, DICE, balance=10, roll_limit=1)
    dice.join("Gone home")
    assert dice.settle()["phase"] == "finished"
    assert dice.standings("score") == [(10,)]


@pytest.mark.parametrize("swap", [True, False])
def test_a_latecomer_whose_only_answer_is_the_swap_took_part(http, swap):
    host = Host(http, DEAL, prizes=[1, 10, 100], swap=True)
    host.move("pick", case=1)
    host.open_round()
    host.move("offer")
    host.settle()
    late, silent = host.join("Late"), host.join("Silent")
    late.answer("swap", swap=swap)
    host.settle()
    assert [late.read()[name] for name in ("took_part", "rank", "swapped")] == [True, 1, swap]
    assert [silent.read()[name] for name in ("took_part", "rank", "swapped")] == [False, None, False]
    assert verify(ROOM_KINDS, host.read("transcript")).moves == 7
