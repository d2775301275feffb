"""The offer to come: its exact range and chances, and the forecast."""

import random
import statistics
from fractions import Fraction

import pytest

from dealordice.cases.bankers.registry import BUILT_IN
from dealordice.deal.formats import FORMATS
from tests.support.brute_force import documented_offer, next_offers
from tests.support.playing import DEAL, Player, demo_deal, pointers
from tests.support.rooms import demo_room, ok

SMALL = {"prizes": [10, 20, 30, 100, 240], "rounds": [2, 1], "swap": True, "draws": "entered"}
UK = FORMATS["uk"].rules
# The British board at its third, fourth and fifth offers.
ELEVEN = [0.5, 10, 100, 750, 3000, 5000, 20000, 35000, 75000, 100000, 250000]
THEN, NOW = [0.5, 10, 750, 3000, 20000, 35000, 75000, 250000], [0.5, 750, 3000, 35000, 250000]


def analyse(http, **fields):
    return ok(http.post(f"{DEAL}/analysis", json=fields))


def cents(amounts):
    return tuple(round(amount * 100) for amount in amounts)


def to_whole(amount):
    return round(Fraction(amount, 100)) * 100


def offers_of(name, currency, prizes, fraction=None):
    rounded = to_whole if currency == "JPY" else int
    return lambda left: rounded(documented_offer(name, prizes, left, fraction))


@pytest.mark.parametrize("currency", ["USD", "JPY"])
@pytest.mark.parametrize("name", BUILT_IN)
def test_the_next_offer_agrees_with_brute_force(http, name, currency):
    rng = random.Random(name + currency)
    for rounds, opened, number, to_open in [
        ((3, 2, 2), 0, 1, 3),
        ((3, 2, 2), 2, 1, 1),
        ((3, 2, 2), 3, 2, 2),
        ((1, 4, 1), 2, 2, 3),
        ((1, 4, 1), 5, 3, 1),
        ((1, 6), 1, 2, 6),
    ] * 3:
        prizes = tuple(
            sorted(rng.choice([0, 100, rng.randrange(10 ** rng.randint(2, 13))]) for _ in range(9))
        )
        remaining = tuple(sorted(rng.sample(prizes, 9 - opened)))
        fractions = rng.sample([0.3, 0.9, 1.5], len(rounds))
        offer_for = offers_of(name, currency, prizes, fractions[number - 1])
        is_due = to_open == rounds[number - 1] and number > 1
        weighed = offer_for(remaining[: len(remaining) - to_open])  # One of the next offers ties with it.
        analysis = analyse(
            http,
            prizes=[amount / 100 for amount in prizes],
            remaining=[amount / 100 for amount in remaining],
            rounds=rounds,
            banker=name,
            banker_options={"fractions": fractions} if name == "fraction" else {},
            currency=currency,
            offer=weighed / 100,
            advice=False,
            next_offer=True,
        )
        expected = next_offers(remaining, to_open, offer_for, weighed if is_due else None)
        assert analysis["next_offer"] == {"round": number, **expected}


def test_the_largest_position_is_exact(http):
    prizes = [100_000_000_000 - step for step in range(21)]
    fields = {"banker": "fraction", "banker_options": {"fractions": [2, 2]}, "rounds": [1, 10]}
    coming = analyse(http, prizes=prizes, remaining=prizes[1:], advice=False, next_offer=True, **fields)
    figures = [coming["next_offer"][name] for name in ("lowest", "median", "mean", "highest")]
    assert figures == [2 * (100_000_000_000 - below) for below in (15.5, 10.5, 10.5, 5.5)]
    assert analyse(http, prizes=prizes, next_offer=True, **fields)["next_offer"] is None


def test_the_next_offer_in_each_phase(http):
    player = Player(http, DEAL, **SMALL)

    def coming(**options):
        found = player.read("analysis", next_offer=True, **options)["next_offer"]
        return found and tuple(found.values())

    assert "next_offer" not in player.read("analysis")
    assert coming() == (1, 2, 20, 91.66, 80, 123.33, None)
    player.move("pick", case=5)
    player.move("open", case=1, amount=240)
    assert coming() == (1, 1, 20, 45, 40, 50, None)
    player.move("open", case=2, amount=10)
    assert coming() == (2, 1, 25, 60, 50, 65, 2 / 3)
    player.move("offer")
    assert coming() == (2, 1, 25, 60, 50, 65, 2 / 3)
    assert coming(offer=60)[-1] == 1 / 3
    player.move("undo", case=2)
    assert coming() == (1, 1, 20, 45, 40, 50, None)
    player.move("open", case=2, amount=10)
    player.move("offer")
    player.move("decision", deal=False)
    assert coming() == coming(offer=1) == (2, 1, 25, 60, 50, 65, 2 / 3)
    for action, fields in [
        ("open", {"case": 3, "amount": 20}),
        ("offer", {}),
        ("decision", {"deal": False}),
        ("swap", {"swap": False}),
    ]:
        player.move(action, **fields)
        assert coming() is None
    assert "still to be revealed" in player.read("analysis")["advice_note"]
    player.move("reveal", amount=30)
    assert coming() is None


def test_no_offer_follows_a_deal_unless_the_game_plays_out(http):
    player = demo_deal(http)
    player.move("offer")
    player.move("decision", deal=True)
    assert player.read("analysis", next_offer=True)["next_offer"] is None


def test_playing_out_has_the_odds_of_playing_on_but_no_advice(http):
    twins = [Player(http, DEAL, format="uk", banker="human", seed="demo", play_out=True) for _ in range(2)]
    dealt, refused = twins

    def compare():
        after_deal, playing_on = (twin.read("analysis", next_offer=True) for twin in twins)
        assert after_deal["advice"] is None
        assert "playing out" in after_deal["advice_note"]
        for field in ("forecast", "next_offer"):
            assert after_deal[field] == playing_on[field]

    for twin in twins:
        twin.move("pick", case=1, client_seed="alice")
        twin.open_round()
        twin.move("offer", token=twin.banker_token, amount=9000)
        twin.move("decision", deal=twin is dealt)
    for amount in (100, 70000, 5):
        compare()
        for twin in twins:
            twin.open_round()
        compare()
        for twin in twins:
            twin.move("offer", token=twin.banker_token, amount=amount)
        refused.move("decision", deal=False)
    dealt.move("finish")
    assert dealt.read("analysis", next_offer=True)["next_offer"] is None


def test_a_room_has_a_lone_games_next_offer(http):
    in_room = ok(http.get(f"{demo_room(http).path}/analysis", params={"next_offer": True}))
    assert in_room == demo_deal(http).read("analysis", next_offer=True)
    assert (in_room["next_offer"]["round"], in_room["forecast"]) == (2, None)


@pytest.mark.slow
def test_a_plug_in_is_asked_and_one_that_remembers_has_a_stand_in(sqlite_servers, plugins):
    http = sqlite_servers("with plug-ins", PYTHONPATH=plugins).http
    left = cents([1, 100, 1000, 10000, 100000, 500000, 1000000])

    def stingy(prizes):
        return statistics.median_low(prizes) + 2000

    player = demo_deal(http, banker="stingy")
    analysis = player.read("analysis", next_offer=True)
    assert analysis["next_offer"] == {"round": 2, **next_offers(left, 2, stingy, 1_001_000)}
    assert analysis["advice_note"] is None
    player.move("offer")
    player.move("decision", deal=False)
    player.move("open", case=2)
    assert player.read("analysis", next_offer=True)["next_offer"] == {
        "round": 2,
        **next_offers(left[:2] + left[3:], 1, stingy, 1_001_000),
    }

    # Half the mean of the prizes in play, to the cent.
    half = demo_deal(http, banker="fraction", banker_options={"fractions": [0.5] * 4})
    expected = half.read("analysis", next_offer=True)
    for banker in ("bluffing", "human"):
        for advice in (True, False):
            analysis = demo_deal(http, banker=banker).read(
                "analysis", next_offer=True, offer=expected["offer"], advice=advice
            )
            assert analysis["next_offer"] == pytest.approx(expected["next_offer"], abs=0.02)
            assert analysis["advice_note"].count("The average banker, scaled") == 1


def test_the_forecast_carries_over_part_of_the_last_offers_generosity(http):
    own_then, own_now = (analyse(http, format="uk", remaining=left)["offer"] for left in (THEN, NOW))

    def forecast(offer, **fields):
        previous = {"remaining": THEN[::-1], "offer": offer}
        return analyse(http, format="uk", remaining=NOW, previous=previous, **fields)["forecast"]

    assert analyse(http, format="uk", remaining=NOW)["forecast"] == forecast(own_then) == own_now
    assert forecast(2 * own_then) == forecast(2 * own_then, banker="average") == round(own_now * 2**0.55, 2)
    assert forecast(2 * own_then, currency="JPY") == round(own_now * 2**0.55)
    assert (forecast(0), forecast(10**11)) == (0.5, 250000)


def test_where_the_models_earlier_offer_was_nothing_the_ratio_is_1(http):
    then = [0] * 16 + [10]
    rules = {"format": "uk", "prizes": [0] * 5 + then}
    assert analyse(http, remaining=then, **rules)["offer"] == 0
    analysis = analyse(http, remaining=[0, 10], previous={"remaining": then, "offer": 9}, **rules)
    assert analysis["forecast"] == analysis["offer"] == 2.93


def test_only_a_television_format_has_a_forecast(http):
    without = [name for name in FORMATS if analyse(http, format=name)["forecast"] is None]
    assert without == ["ten-case", "one-round", "twenty-five"]
    assert analyse(http, prizes=[1, 2, 3], banker="uk-tv")["forecast"] is None


def test_a_games_forecast_is_that_of_its_previous_offer(http):
    player = Player(http, DEAL, format="italy", banker="human", seed="demo")
    player.move("pick", case=1)
    previous = None
    for amount in (40000, 0, 123.45, 9000, 70000, 1):
        player.open_round()
        player.move("offer", token=player.banker_token, amount=amount)
        left = [prize["amount"] for prize in player.game["prizes"] if prize["in_play"]]
        in_game = player.read("analysis", next_offer=True)
        del in_game["history"]
        fields = {"format": "italy", "banker": "human", "next_offer": True}
        assert in_game == analyse(http, remaining=left, offer=amount, previous=previous, **fields)
        previous = {"remaining": left, "offer": amount}
        player.move("decision", deal=False)


@pytest.mark.parametrize("currency", ["GBP", "JPY"])
def test_against_a_human_the_next_offer_is_the_forecast_that_will_apply(http, currency):
    rounded = to_whole if currency == "JPY" else int
    own = offers_of("uk-tv", currency, UK.amounts)

    def expected(left, cases, real, made_with, latest):
        factor = (real * 100 / own(cents(made_with))) ** 0.55

        def forecast(prizes):
            return rounded(min(max(round(own(prizes) * factor), prizes[0]), prizes[-1]))

        return {"round": 5, **next_offers(cents(left), cases, forecast, round(latest * 100))}

    def asked(left, real, made_with, **fields):
        previous = {"remaining": made_with, "offer": real}
        rules = {"format": "uk", "banker": "human", "currency": currency}
        analysis = analyse(http, remaining=left, previous=previous, next_offer=True, **rules, **fields)
        assert "The uk-tv banker, scaled" in analysis["advice_note"]
        return analysis

    assert asked(THEN, 500, ELEVEN, offer=90000)["next_offer"] == expected(THEN, 3, 90000, THEN, 90000)
    assert asked(THEN[1:], 90000, THEN)["next_offer"] == expected(THEN[1:], 2, 90000, THEN, 90000)
    not_yet_made = asked(THEN, 500, ELEVEN)
    assert not_yet_made["next_offer"] == expected(THEN, 3, 500, ELEVEN, 0) | {"chance_higher": None}


@pytest.mark.parametrize(
    ("remaining", "previous", "pointer", "words"),
    [
        (None, {"remaining": THEN, "offer": 5}, "/previous/remaining", "first round"),
        (NOW, {"remaining": NOW, "offer": 5}, "/previous/remaining", "List the 8"),
        (THEN, {"remaining": NOW, "offer": 5}, "/previous/remaining", "List the 11"),
        (NOW, {"remaining": THEN[1:], "offer": 5}, "/previous/remaining", "ended with 7"),
        (NOW, {"remaining": [7, *THEN[1:]], "offer": 5}, "/previous/remaining", "£7 is not on"),
        (NOW, {"remaining": [1, *THEN[1:]], "offer": 5}, "/previous/remaining", "£0.50 is still in play"),
        (NOW, {"remaining": THEN}, "/previous/offer", "required"),
        (NOW, {"remaining": THEN, "offer": -1}, "/previous/offer", "0"),
        (NOW, {"remaining": THEN, "offer": 5, "round": 4}, "/previous/round", "no such field"),
        (NOW, 5, "/previous", "object"),
    ],
)
def test_a_bad_previous_offer_is_named(http, remaining, previous, pointer, words):
    answer = http.post(
        f"{DEAL}/analysis", json={"format": "uk", "remaining": remaining, "previous": previous}
    )
    assert pointers(answer) == [pointer]
    assert words in answer.json()["detail"]


def test_the_italian_prize_of_nothing_can_be_advised_on(http):
    analysis = analyse(http, format="italy", remaining=[0, 1, 300000], next_offer=True, break_even=True)
    coming = analysis["next_offer"]
    assert (coming["round"], coming["lowest"]) == (6, round(0.93 * 0.5 ** (1 / 0.6), 2))
    assert 0 < analysis["advice"]["play_on_value"] < analysis["mean"]
