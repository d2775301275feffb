"""Advice against a person, checked by brute force with the formulas of the docs."""

import random
from types import SimpleNamespace

import pytest

from dealordice import Situation
from tests.support.brute_force import brute_force, documented_offer
from tests.support.playing import DEAL, Player, refusal
from tests.support.rooms import demo_room, ok

FAMOUS = {"format": "uk", "remaining": [0.5, 750, 3000, 35000, 250000]}


def analysis(http, **fields):
    return ok(http.post(f"{DEAL}/analysis", json=fields))


def scaled(name, factor):
    def offer(situation):
        left = situation.remaining
        return sorted([min(left), round(documented_offer(name, situation.prizes, left) * factor), max(left)])[
            1
        ]

    return SimpleNamespace(offer=offer)


def test_a_person_who_offers_well_under_the_mean_can_be_worth_dealing_with(http):
    assert analysis(http, **FAMOUS, banker="human", offer=33000)["advice"]["action"] == "deal"


@pytest.mark.parametrize(
    ("format", "model", "power"), [("uk", "uk-tv", 0.55), ("us", "us-tv", 0.55), ("ten-case", "average", 1)]
)
def test_advice_against_a_person_agrees_with_brute_force(http, format, model, power):
    [entry] = [entry for entry in ok(http.get(f"{DEAL}/formats"))["items"] if entry["name"] == format]
    prizes, rounds = tuple(round(prize * 100) for prize in entry["prizes"]), tuple(entry["rounds"])
    number = next(number for number in range(10) if len(prizes) - sum(rounds[:number]) <= 8)
    chance = random.Random(format)
    for aversion in (0, 1, 2.5):
        left = tuple(sorted(chance.sample(prizes, len(prizes) - sum(rounds[:number]))))
        offer = round(sum(left) / len(left) * chance.uniform(0.3, 1.1))
        banker = scaled(model, (offer / documented_offer(model, prizes, left)) ** power)
        expected = brute_force(Situation(prizes, left, number, rounds), banker, aversion, 500_000)
        position = {"format": format, "remaining": [cents / 100 for cents in left], "offer": offer / 100}
        advice = analysis(http, **position, banker="human", risk_aversion=aversion, wealth=5000)["advice"]
        assert advice["play_on_value"] == pytest.approx(expected / 100, abs=0.01)
        assert advice["action"] == ("deal" if offer >= expected else "no_deal")


@pytest.mark.parametrize("format", ["uk", "ten-case", "twenty-five"])
def test_a_person_who_offers_as_the_formats_banker_does_is_reviewed_alike(http, format):
    model, person = (Player(http, DEAL, format=format, seed="demo", banker=name) for name in (None, "human"))
    for player in (model, person):
        player.move("pick", case=1, client_seed="alice")
    while model.game["phase"] == "open":
        model.open_round()
        person.open_round()
        person.move("offer", token=person.banker_token, amount=model.move("offer")["offer"])
        for player in (model, person):
            player.move("decision", deal=False)
    for player in (model, person):
        player.finish()
    assert person.read("review")["decisions"] == model.read("review")["decisions"]


def test_there_is_no_chance_of_a_higher_offer_until_there_is_an_offer(http):
    asked = FAMOUS | {"banker": "human", "next_offer": True}
    assert analysis(http, **asked)["next_offer"]["chance_higher"] is None
    # Only the four pairs with 250,000 bring more than 33,000.
    assert analysis(http, **asked, offer=33000)["next_offer"]["chance_higher"] == 0.4


def test_a_past_round_is_analysed_as_it_stood(http):
    host = demo_room(http)
    assert refusal(host.get("analysis", round=1)) == (422, "invalid_request")
    seen = []
    for _ in range(3):
        host.move("offer")
        seen.append(host.read("analysis", next_offer=True))
        host.settle()
        host.open_round()
    host.move("close")
    assert [host.read("analysis", next_offer=True, round=number) for number in (1, 2, 3)] == seen
