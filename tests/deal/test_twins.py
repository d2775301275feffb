"""Entering the draws, or playing out, changes nothing else about a game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dealordice.catalogue import KINDS
from dealordice.engine.verify import verify
from tests.support.plans import (
    SEEDS,
    assert_same_results,
    boards,
    contents,
    only,
    plans,
    play,
    seated,
    without,
)
from tests.support.playing import DEAL, Player
from tests.support.rooms import Host
from tests.support.seeds import repeatable_seeds

pytestmark = pytest.mark.usefixtures("installed_bankers")

BOARD = ("prizes", "held_case", "round", "offers")


def assert_same_game(entered, drawn):
    fields = (*BOARD, "later_offers", "result", "message")
    assert only(entered.game, *fields) == only(drawn.game, *fields)
    assert entered.read("review") == drawn.read("review")


@settings(max_examples=20)
@given(board=boards(), play_out=st.booleans(), seed=SEEDS, data=st.data())
def test_entered_cases_in_a_lone_game(http, board, play_out, seed, data):
    plan = data.draw(plans(board))
    drawn = Player(http, DEAL, **board, play_out=play_out, seed=seed)
    entered = Player(http, DEAL, **board, play_out=play_out, draws="entered")
    boxes = contents(play(drawn, plan))
    play(entered, plan, boxes)
    assert_same_game(entered, drawn)

    unseen = [case["number"] for case in drawn.game["cases"] if case["state"] == "closed"]
    unknown = {case: {"amount": None, "label": None} for case in unseen if len(unseen) > 1}
    assert contents(entered.game) == boxes | unknown
    verify(KINDS, entered.read("transcript"), entered=True)


@settings(max_examples=8)
@given(board=boards(), seed=SEEDS, data=st.data())
def test_entered_cases_on_a_shared_board(http, board, seed, data):
    plan, *choices = (data.draw(plans(board)) for _ in range(3))
    choices += [plan._replace(deals_in=None, swap=swap) for swap in (True, False)]
    drawn, entered = Host(http, DEAL, **board, seed=seed), Host(http, DEAL, **board, draws="entered")
    boxes = contents(play(drawn, plan, seats=list(zip(seated(drawn, 4), choices, strict=True))))
    play(entered, plan, boxes, seats=list(zip(seated(entered, 4), choices, strict=True)))
    fields = (*BOARD, "swaps", "keeps", "message", "answers_digest")
    assert only(entered.room, *fields) == only(drawn.room, *fields)
    assert_same_results(entered, drawn, "review", entered=True)


@settings(max_examples=5)
@given(board=boards(), play_out=st.booleans(), data=st.data())
def test_entered_cases_apart(http, board, play_out, data):
    with repeatable_seeds():
        drawn, entered = (
            Host(http, DEAL, **board, mode="apart", play_out=play_out, draws=draws)
            for draws in ("server", "entered")
        )
        for seat, twin in zip(seated(drawn, 2), seated(entered, 2), strict=True):
            plan, game, twin_game = data.draw(plans(board)), seat.start_game(), twin.start_game()
            play(twin_game, plan, contents(play(game, plan)))
            assert_same_game(twin_game, game)
    drawn.move("close")
    entered.move("close")
    assert_same_results(entered, drawn, "review", entered=True)


def assert_only_played_out(longer, plain):
    assert longer.game["offers"] == plain.game["offers"]
    result, plain_result = (without(p.game["result"], "other_amount", "other_label") for p in (longer, plain))
    assert result == plain_result
    assert longer.read("review") == plain.read("review")
    assert plain.game["later_offers"] == []


@pytest.mark.parametrize("banker", ["uk-tv", "human", "remembering"])
@settings(max_examples=4)
@given(seed=SEEDS, data=st.data())
def test_playing_out_shows_the_offers_that_refusing_would_have_brought(http, banker, seed, data):
    rounds = [1, 2, 1]
    board = data.draw(boards([banker], st.just(rounds))) | {"seed": seed}
    plan = data.draw(plans(board))
    refused = play(Player(http, DEAL, **board), plan._replace(deals_in=None))["offers"]
    # Only a deal that is two rounds from the end has a later offer that follows another.
    for chosen in (plan._replace(deals_in=1, skips_at=None), plan):
        longer, plain = (Player(http, DEAL, **board, play_out=on) for on in (True, False))
        play(longer, chosen)
        play(plain, chosen)
        assert_only_played_out(longer, plain)

        dealt_in = chosen.deals_in or len(rounds)
        skips = chosen.skips_at is not None and chosen.skips_at >= sum(rounds[:dealt_in])
        assert longer.game["later_offers"] == [
            without(offer, "accepted")
            for offer in refused[dealt_in:]
            if not (skips and chosen.skips_at <= sum(rounds[: offer["round"]]))
        ]
        verify(KINDS, longer.read("transcript"))


@settings(max_examples=5)
@given(board=boards(), data=st.data())
def test_playing_out_apart_gives_the_same_ranks_and_reviews(http, board, data):
    choices, hosts, games = [data.draw(plans(board)) for _ in range(2)], [], []
    for play_out in (True, False):
        with repeatable_seeds():
            hosts.append(host := Host(http, DEAL, **board, mode="apart", play_out=play_out))
            games.append([seat.start_game() for seat in seated(host, 2)])
        for game, plan in zip(games[-1], choices, strict=True):
            play(game, plan)
        host.move("close")
    for longer, plain in zip(*games, strict=True):
        assert_only_played_out(longer, plain)
    assert_same_results(*hosts, "review")


@settings(max_examples=4)
@given(board=boards(), seed=SEEDS, data=st.data())
def test_a_shared_board_ignores_play_out(http, board, seed, data):
    plan = data.draw(plans(board))
    asked, plain = (Host(http, DEAL, **board, seed=seed, play_out=on) for on in (True, False))
    for host in (asked, plain):
        play(host, plan, seats=[(seated(host, 1)[0], plan)])
    assert only(asked.room, *BOARD, "cases", "version") == only(plain.room, *BOARD, "cases", "version")
    assert_same_results(asked, plain, "review")
