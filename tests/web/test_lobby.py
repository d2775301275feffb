"""The lobby's ways in."""

import re

from playwright.sync_api import expect

from tests.support.real_draws import tap_faces

SMALL_PHONE = {"width": 320, "height": 568}
API_WORDS = re.compile(r"classroom|u[sk]-tv|ten-case|\bquit\b|no_deal|[{}]")


def poster(window, game):
    return window.page.get_by_role("region", name=game)


def test_a_newcomer_sees_a_picture_and_presses_play(new_window):
    window = new_window(viewport=SMALL_PHONE).open()
    cases = poster(window, "Deal or No Deal")
    for part in (cases.locator("svg"), window.button("Play", cases)):
        expect(part).to_be_in_viewport(ratio=1)
    cases.get_by_text("How do these differ?").click()
    expect(cases.get_by_text("The American show: 26 cases")).to_be_visible()
    window.press("Play", cases)
    expect(window.page.locator(".case")).to_have_count(10)

    dice = poster(window.open(), "Chuck-a-Luck")
    expect(dice.locator("svg")).to_be_visible()
    window.press("Play", dice)
    expect(window.button("Bet on 4")).to_be_visible()


def test_a_lone_game_is_played_with_real_dice(window):
    window.open().press("Roll real dice")
    window.press("Classic", window.dialog)
    window.press("Bet on 4")
    window.press("Roll for $1")
    tap_faces(window, 4, 4, 2)
    window.press("Confirm 4, 4, 2")
    expect(window.message).to_contain_text("You win $2.")  # Two fours pay 2 to 1.
    window.press("Cash out")
    expect(window.message).to_contain_text("You cashed out with $12")
    assert not API_WORDS.search(window.main.inner_text())


def test_the_ways_in_show_none_of_the_apis_own_words(window):
    for address, shown in {"/": ".poster", "/#/rooms": ".settings", "/#/host": "form.host"}.items():
        window.open(address).page.locator(shown).first.wait_for()
        assert not API_WORDS.search(window.main.text_content())


def test_real_boxes_are_not_carried_over_to_a_later_room(window):
    real = window.open("/#/rooms").page.get_by_label("We have real boxes")
    real.check()
    window.press("Your own show")
    expect(window.page.locator("textarea")).to_be_attached()
    expect(real).to_be_checked()
    window.open("/#/").page.get_by_role("link", name="Host a room").click()
    expect(real).not_to_be_checked()
