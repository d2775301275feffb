import random

import pytest

from dealordice import Situation
from dealordice.cases.bankers.registry import BUILT_IN
from tests.support.brute_force import brute_force
from tests.support.commands import call
from tests.support.playing import DEAL, Player, demo_deal, pointers, refusal

FRACTIONS = {"banker": "fraction", "banker_options": {"fractions": [0.5, 0.7, 0.8, 0.9]}}


def played(player, deal_in_round=None, amounts=None):
    """Finishes the game, with a human's offers if there are `amounts`."""
    if player.game["phase"] == "pick":
        player.move("pick", case=1)
    while player.game["phase"] in ("open", "offer"):
        number = player.game["round"]
        if player.game["phase"] == "open":
            player.open_round()
        player.move(
            "offer", **({"token": player.banker_token, "amount": amounts[number - 1]} if amounts else {})
        )
        player.move("decision", deal=number == deal_in_round)
    return player


def column(review, name):
    return [decision[name] for decision in review["decisions"]]


def test_the_worked_review(http):
    player = demo_deal(http, **FRACTIONS)
    assert refusal(player.get("review")) == (409, "wrong_phase")
    for cases in ([2, 3], [4, 9], [6]):
        player.move("offer")
        player.move("decision", deal=False)
        player.move("open", cases=cases)
    review = played(player, deal_in_round=4).read("review", wealth=100000)

    assert column(review, "offer") == [115078.64, 225400.14, 160000.27, 270000]
    assert column(review, "play_on_value") == [155610.45, 237461.58, 159309.45, 246410.16]
    assert column(review, "break_even") == [4.04, 1.31, 0.97, 0.56]
    assert column(review, "best") == ["no_deal", "no_deal", "deal", "deal"]
    assert column(review, "cost") == [0, 0, 690.82, 0]
    last = review.pop("decisions")[-1]
    assert (last["round"], last["remaining"], last["mean"], last["choice"]) == (
        4,
        [100000, 500000],
        300000,
        "deal",
    )
    assert review == {
        "risk_aversion": 1,
        "wealth": 100000,
        "banker": "fraction",
        "given_up": 690.82,
        "risk_aversion_range": {"at_least": 0.56, "at_most": 0.97, "consistent": True},
        "note": None,
        "swap": None,
    }
    assert player.read("review", risk_aversion=1, wealth="")["wealth"] == 188660.1
    assert pointers(player.get("review", risk_aversion=11)) == ["/risk_aversion"]


@pytest.mark.parametrize("seed", range(15))
def test_a_review_agrees_with_brute_force(http, seed):
    rng, name = random.Random(seed), list(BUILT_IN)[seed % 5]
    prizes = sorted(
        rng.choice([0, 100, *(rng.randrange(10 ** rng.randint(3, 9)) for _ in range(4))]) for _ in range(6)
    )
    rounds, wealth = rng.choice([(1, 1, 1, 1), (1, 2, 1), (2, 1)]), rng.choice([1, 500, 10**5, 10**7])
    options = {"fractions": [rng.choice([0.3, 0.8, 1.2]) for _ in rounds]} if name == "fraction" else {}
    aversion, banker = -5 + seed + rng.random(), BUILT_IN[name](**options)
    fields = {"prizes": [prize / 100 for prize in prizes], "rounds": rounds, "banker_options": options}
    player = played(Player(http, DEAL, seed=seed, banker=name, **fields), rng.choice([None, 2]))
    review = player.read("review", risk_aversion=aversion, wealth=wealth / 100)

    for made in review["decisions"]:
        remaining, offer = (
            tuple(round(prize * 100) for prize in made["remaining"]),
            round(made["offer"] * 100),
        )
        situation = Situation(tuple(prizes), remaining, made["round"], rounds)
        value = brute_force(situation, banker, aversion, wealth)
        assert made["play_on_value"] * 100 == pytest.approx(value, abs=0.51)
        chosen = offer if made["choice"] == "deal" else value
        assert made["cost"] * 100 == pytest.approx(max(offer, value) - chosen, abs=0.51)

        even = made["break_even"]
        below, above = (-5, 10) if even is None else (even - 0.01, even + 0.01)
        gains = [brute_force(situation, banker, side, wealth) - offer for side in (below, above)]
        if even is None:
            assert gains == pytest.approx([0, 0], abs=1e-6)
        else:
            assert even == -5 or gains[0] > 0
            assert even == 10 or gains[1] <= 1e-6
    assert review["given_up"] == pytest.approx(sum(column(review, "cost")))


@pytest.mark.parametrize(("swap", "shown"), [(True, "swap"), (False, "keep")])
def test_a_review_shows_the_swap(http, swap, shown):
    player = played(Player(http, DEAL, swap=True))
    player.move("swap", swap=swap)
    assert player.read("review")["swap"] == shown


@pytest.mark.parametrize(
    ("rules", "deal_in_round"),
    [({"swap": True}, 4), ({"swap": False}, None), ({"swap": True, "rounds": [3]}, None)],
    ids=["dealt at the last offer", "no swap in the rules", "over two cases left"],
)
def test_a_swap_that_was_not_faced_is_null(http, rules, deal_in_round):
    assert played(Player(http, DEAL, **rules), deal_in_round).read("review")["swap"] is None


def test_luck_plays_no_part(http):
    def review_and_held_amount(held):
        player = Player(http, DEAL, seed="demo", rounds=[3])
        player.move("pick", case=held, client_seed="alice")
        player.move("open", cases=[1, 8, 5])
        return played(player).read("review"), player.game["result"]["winnings"]

    (unlucky, little), (lucky, much) = review_and_held_amount(6), review_and_held_amount(9)
    assert (little, much, unlucky) == (1, 1_000_000, lucky)


@pytest.mark.parametrize(
    ("amounts", "deal_in_round", "evens", "bounds"),
    [
        ([0, 10**7], 2, [10, -5], (None, None, True)),  # Anyone would refuse the one and take the other.
        ([10**7, 0], 2, [-5, 10], (10, -5, False)),
        ([0, 10**7], 1, [10], (10, None, True)),
    ],
)
def test_the_range_is_open_where_nothing_bounds_it_and_may_cross(http, amounts, deal_in_round, evens, bounds):
    review = played(demo_deal(http, banker="human", rounds=[3, 2]), deal_in_round, amounts).read("review")
    assert (column(review, "break_even"), tuple(review["risk_aversion_range"].values())) == (evens, bounds)
    assert (review["banker"], 'stands in for the later offers of "human"' in review["note"]) == (
        "average",
        True,
    )


def test_where_every_aversion_ties_there_is_no_break_even(http):
    review = played(Player(http, DEAL, prizes=[5] * 4)).read("review")
    assert (column(review, "break_even"), column(review, "cost")) == ([None, None], [0, 0])
    assert review["risk_aversion_range"] == {"at_least": None, "at_most": None, "consistent": True}


def test_with_over_20_prizes_in_play_the_figures_are_null_and_the_note_says_why(http):
    review = played(Player(http, DEAL, prizes=list(range(25)), rounds=[4, 17])).read("review")
    for name in ("play_on_value", "best", "cost", "break_even"):
        assert [figure is None for figure in column(review, name)] == [True, False]
    assert (review["given_up"], review["note"]) == (
        None,
        "Over 20 prizes, too many to solve, were in play in round 1.",
    )


def test_the_terminal_game_ends_with_its_review():
    output = call("play", "deal", "--seed", "demo", typed="7\n1 5 8\nno deal\n2 3\ndeal\n").stdout
    ending = output.partition("Your decisions")[2]
    assert [line.split()[:2] for line in ending.splitlines() if "deal" in line] == [
        ["1", "$264,443"],
        ["2", "$270,200"],
    ]
    assert "Luck aside, your decisions gave up $" in ending
