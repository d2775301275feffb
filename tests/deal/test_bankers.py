import itertools
import random

import numpy as np
import pytest

from dealordice import Situation
from dealordice.cases.bankers.bulk import bulk_offers
from dealordice.cases.bankers.means import WholeUnits
from dealordice.cases.bankers.registry import BUILT_IN
from dealordice.deal.formats import FORMATS
from tests.support.playing import DEAL, DEMO_CASES, demo_deal


def offer(name, prizes, remaining, round_number=1, **options):
    """In units."""

    def cents(amounts):
        return tuple(sorted(round(amount * 100) for amount in amounts))

    return BUILT_IN[name](**options).offer(Situation(cents(prizes), cents(remaining), round_number, ())) / 100


def board(name):
    return [amount / 100 for amount in FORMATS[name].rules.amounts]


def test_the_classroom_offer_for_every_possible_set_of_opened_cases():
    sets = [opened for count in range(9) for opened in itertools.combinations(DEMO_CASES, count)]
    assert len(sets) == 1013
    for opened in sets:
        expected = round((1_886_600 - sum(opened)) / (10 - len(opened)))
        assert offer("classroom", DEMO_CASES, set(DEMO_CASES) - set(opened)) == expected


@pytest.mark.parametrize(("remaining", "expected"), [((0, 0.01), 0), ((0, 0.03), 0.02), ((1, 1, 2), 1.33)])
def test_the_average_is_to_the_cent_with_halves_to_even(remaining, expected):
    assert offer("average", remaining, remaining) == expected


def test_a_fraction_is_taken_as_typed():
    # 1.1 times 55 cents is 60.5, which goes to the even 60. In binary it comes out just above, and gives 61.
    assert offer("fraction", (0.55,) * 3, (0.55, 0.55), 2, fractions=(0.5, 1.1)) == 0.6


def test_the_fraction_banker_follows_its_options(http):
    player = demo_deal(http, banker="Fraction", banker_options={"fractions": [0.5, "0.6", 0.7, 2]})
    assert player.game["rules"]["banker_options"] == {"fractions": [0.5, 0.6, 0.7, 2]}
    assert player.move("offer")["offer"] == 115078.64  # 1,611,101 / 7 / 2


def test_the_us_banker_follows_the_published_recurrence():
    prizes, share, closed = board("us"), 0.147, 26
    for number, opened in enumerate((6, 5, 4, 3, 2, 1, 1, 1, 1), 1):
        closed -= opened
        remaining = prizes[: closed - 1] + prizes[-1:]
        assert offer("us-tv", prizes, remaining) == float(f"{share * sum(remaining) / closed:.3g}")
        share += (1 - share) * 0.775 ** (9 - number)


def test_the_uk_banker_offers_a_power_mean():
    prizes = board("uk")
    figures = [(0.35, 1.18), (0.45, 1.06), (0.5, 1.05), (0.5, 1.08), (0.55, 1.01), (0.6, 0.93)]
    for closed, (power, factor) in zip((17, 14, 11, 8, 5, 2), figures, strict=True):
        remaining = prizes[: closed - 1] + prizes[-1:]
        power_mean = (sum(prize**power for prize in remaining) / closed) ** (1 / power)
        assert offer("uk-tv", prizes, remaining) == float(f"{factor * power_mean:.3g}")


@pytest.mark.parametrize(
    ("opened", "share"),
    [(1, 0.147), (12, 0.147), (17, 0.2025), (22, 0.2580)],  # 17 of 48 is halfway from round 1 to round 2
)
def test_a_television_banker_interpolates_by_progress(opened, share):
    prizes = [0] * 49 + [1_000_000]
    assert offer("us-tv", prizes, prizes[opened:]) == pytest.approx(share * 1e6 / (50 - opened), rel=3e-3)


def test_a_television_offer_stays_within_the_prizes_in_play():
    assert offer("us-tv", [1234] * 10, [1234] * 9) == 1234
    assert offer("uk-tv", [1234] * 10, [1234] * 9) == 1234
    assert offer("uk-tv", [0] * 3, [0] * 2) == 0


@pytest.mark.parametrize("name", BUILT_IN)
def test_offers_in_bulk_equal_offers_made_singly(name):
    rng = random.Random(name)
    for _ in range(40):
        scale = rng.choice([1, 5, 50, 2500, 10**8, 10**10])
        prizes = tuple(
            sorted(rng.choice([0, 1, 4, 9, 10, 1000, rng.randrange(1000)]) * scale for _ in range(9))
        )
        fractions = (rng.choice([0.1, 0.5, 1.1, 1 / 3, 2, 1e-30]),)
        banker = BUILT_IN[name](**({"fractions": fractions} if name == "fraction" else {}))
        banker = rng.choice([banker, WholeUnits(banker=banker)])
        for size in range(2, 9):
            sets = list(itertools.combinations(range(9), size))
            masks = np.array([sum(1 << place for place in places) for places in sets])
            singly = [
                banker.offer(Situation(prizes, tuple(prizes[i] for i in places), 1, ())) for places in sets
            ]
            assert bulk_offers(banker, Situation(prizes, prizes, 1, ()), 1, masks).tolist() == singly


def test_bankers_are_listed_with_their_options(http):
    items = {item["name"]: item for item in http.get(f"{DEAL}/bankers").json()["items"]}
    assert list(items) == ["classroom", "average", "fraction", "us-tv", "uk-tv", "human"]
    assert all(item["description"] for item in items.values())
    assert items["fraction"]["options"]["required"] == ["fractions"]
    assert items["fraction"]["options"]["properties"]["fractions"]["items"]["maximum"] == 2
