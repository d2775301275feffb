import pytest

from dealordice.catalogue import KINDS
from dealordice.engine.verify import verify
from tests.support.databases import sql
from tests.support.playing import DEAL, Player, demo_deal


@pytest.mark.parametrize(
    ("currency", "offer", "sentence"),
    [("JPY", 230157, "¥230,157."), ("krw", 230157, "KRW 230,157."), ("EUR", 230157.29, "€230,157.29.")],
)
def test_an_offer_is_whole_where_the_currency_has_no_minor_unit(http, currency, offer, sentence):
    player = demo_deal(http, banker="average", currency=currency)
    analysis = player.read("analysis")
    assert player.move("offer")["offer"] == analysis["offer"] == analysis["quotes"]["average"] == offer
    assert sentence in player.game["message"]
    player.finish()
    verify(KINDS, player.read("transcript"))


def test_advice_expects_the_whole_offers_that_will_be_made(http):
    # Refusing leaves 1 and 2, 1 and 4, or 2 and 4. Twice their mean, less a little, rounds to 3, 5 or 6.
    fields = {"prizes": [0, 1, 2, 4], "remaining": [1, 2, 4], "risk_aversion": 0, "currency": "JPY"}
    fields |= {"banker": "fraction", "banker_options": {"fractions": [1, 1.9]}}
    assert http.post(f"{DEAL}/analysis", json=fields).json()["advice"]["play_on_value"] == 4.67


def test_a_game_stored_before_offers_were_whole_keeps_its_cents(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    player = demo_deal(start_app(url), banker="average", currency="JPY")
    sql(url, "UPDATE games SET snapshot_format = 1, snapshot = json_remove(snapshot, '$.rules.whole_offers')")
    assert player.move("offer")["offer"] == 230157.29
    player.finish()
    verify(KINDS, player.read("transcript"))


def test_the_largest_prizes_are_exact_to_the_cent(http):
    player = Player(http, DEAL, prizes=["99999999999.99"] * 4, rounds=[1, 1])
    player.move("pick", case=1)
    player.open_round()
    assert '"offer":99999999999.99,' in player.send("offer").text
    player.move("offer")
    assert player.read("analysis")["advice"]["play_on_value"] == 99999999999.99
    assert "$99,999,999,999.99" in player.finish()["message"]
    verify(KINDS, player.read("transcript"))


@pytest.mark.parametrize(
    ("currency", "offer"), [("HUF", 230157), ("IDR", 230157), ("COP", 230157), ("RSD", 230157.29)]
)
def test_offers_do_not_depend_on_the_version_of_cldr(http, currency, offer):
    assert demo_deal(http, banker="average", currency=currency).move("offer")["offer"] == offer
