import json
from fractions import Fraction

import pytest

from dealordice.money import format_money, share, to_units


@pytest.mark.parametrize(
    ("cents", "text"),
    [(23015700, "230157"), (1, "0.01"), (10, "0.1"), (0, "0"), (99999999999, "999999999.99")],
)
def test_json_has_no_spare_decimals(cents, text):
    assert json.dumps(to_units(cents)) == text


@pytest.mark.parametrize(
    ("cents", "currency", "text"),
    [(100000, "USD", "$1,000"), (50, "GBP", "£0.50"), (123456, "CHF", "CHF 1,234.56"), (-500, "USD", "-$5")],
)
def test_sentences_write_money_as_people_do(cents, currency, text):
    assert format_money(cents, currency) == text


def test_a_share_is_rounded_as_a_fraction_is():
    for ways in (1, 2, 3, 4, 7, 100):
        for cents in (*range(-260, 260), 10**20 + 50):
            assert share(cents, ways) == round(Fraction(cents, ways))
