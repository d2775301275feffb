"""The views of playing out, real boxes and real dice, through the checks of test_presentation.py."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player
from tests.support.real_draws import enter_case, tap_faces, tap_prize
from tests.support.rooms import Host
from tests.web import test_presentation
from tests.web.test_presentation import AWKWARD_PRIZES, LONG_LABEL

look = test_presentation.look
SMALLEST = {"width": 320, "height": 568}
RULES = {"draws": "entered", "prizes": AWKWARD_PRIZES, "rounds": [1, 1, 1]}


def test_an_episode_that_plays_out(window, http, look):
    deal = Player(http, DEAL, **RULES, banker="human", play_out=True)
    deal.move("pick", case=1)
    window.join(deal, "banker").join(deal).case(2).click()
    look("prize-choices", ".prize-choices")
    tap_prize(window, "$750")
    look("episode-offer", ".console")
    deal.move("offer", token=deal.banker_token, amount=987_654_321.98, label=LONG_LABEL)
    look("episode-decision", ".advice")
    window.press("Deal")
    enter_case(window, 3, "$500,000")
    deal.move("offer", token=deal.banker_token, amount=12_345.67)
    look("playing-out", ".against-deal")
    window.press("Skip to the end")
    look("reveal", "[data-phase=reveal]")
    deal.move("reveal", amount=40)
    look("played-out", ".later-offers")


def test_a_hundred_real_boxes(window, http, look):
    deal = Player(http, DEAL, draws="entered", prizes=[number * 1_000 for number in range(1, 101)])
    deal.move("pick", case=1)
    window.join(deal).case(2).click()
    look("hundred-choices", ".prize-choices")
    window.page.set_viewport_size(SMALLEST)
    window.button("$100,000").scroll_into_view_if_needed()
    expect(window.button("Cancel")).to_be_in_viewport(ratio=1)
    tap_prize(window, "$100,000")
    expect(window.message).to_contain_text(window.spelled("Case 2 had $100,000."))


def test_a_room_with_real_boxes(window, http, look):
    host = Host(http, DEAL, **RULES)
    host.join("Red")
    host.move("pick", case=1)
    host.move("open", case=2, amount=750)
    host.move("offer")
    window.join(host)
    look("real-room-decision", ".tally")
    window.press("Undo")
    look("undo", "dialog .red")


def test_a_room_with_real_dice(window, http, look):
    host = Host(http, DICE, draws="entered", table="casino", balance=900_000_000)
    seat = host.join("Red")
    seat.bet(123_456_789, 4)
    host.move("no-more-bets", prompt=1)
    window.join(host, "seat", seat.token)
    look("phone-no-more-bets", ".locked-bet")
    window.join(host).press("Enter the dice")
    tap_faces(window, 2, 2, 5)
    look("dice-entry", ".dice-entry")


@pytest.mark.parametrize("in_room", [False, True])
def test_the_stake_is_in_view_at_the_casino_table_on_the_smallest_phone(new_window, http, in_room):
    window = new_window(viewport=SMALLEST)
    if in_room:
        host = Host(http, DICE, table="casino", balance=100, seed="demo")
        seat = host.join("Red")
        seat.bet(1, 4)
        host.settle()
        window.join(host, "seat", seat.token)
    else:
        dice = Player(http, DICE, table="casino", balance=100, seed="demo")
        dice.move("bets", amount=1, number=4)
        window.join(dice)
    expect(window.button("Field")).to_be_visible()
    for control in (window.page.get_by_label("Chip"), window.button("Same again")):
        expect(control).to_be_in_viewport(ratio=1)
    for spot in ("Field", "Big", "Bet on 1"):
        window.press(spot)
    expect(window.button("Take off")).to_have_count(3)
    for control in window.button("Take off").all():
        expect(control).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("count", [6, 16, 18])
def test_a_long_word_stays_whole_on_the_ladders(window, http, count):
    words = ["Kaffeevollautomat", "Weihnachtsbaum", "Einkaufsgutschein", "Schokoladentafel"]
    prizes = [{"amount": place + 1, "label": words[place % len(words)]} for place in range(count)]
    host = Host(http, DEAL, prizes=prizes)
    host.move("pick", case=1)
    labels = window.join(host).page.locator(".prizes .label")
    expect(labels).to_have_count(count)
    lines = """(labels) => labels.map((label) => {
        const word = new Range();
        word.selectNodeContents(label);
        return word.getClientRects().length;
    })"""
    assert labels.evaluate_all(lines) == [1] * count
