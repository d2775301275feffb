import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player
from tests.support.window import PHONE, PROJECTOR

MARKUP = "<img src=x onerror=alert(1)>"


def test_users_text_stays_text_under_a_strict_policy(window, http):
    prizes = [{"amount": 1, "label": MARKUP}] * 3
    player = Player(http, DEAL, prizes=prizes, title=MARKUP, player=MARKUP, banker="human")
    page = window.join(player).page
    window.choose_cases()
    player.move("offer", token=player.banker_token, amount=2, label=MARKUP)
    expect(window.message).to_contain_text(f"The banker offers $2 ({MARKUP}).")
    for place in ("h1 span", ".prizes li > span", '[data-state="opened"] .inside', ".spotlight strong"):
        expect(page.locator(place).first).to_have_text(MARKUP)
    assert page.locator("img").count() == 1  # the logo

    policy = http.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


@pytest.mark.parametrize("viewport", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_every_view_fits_the_screen_and_passes_axe(new_window, http, axe, viewport):
    window = new_window(viewport=viewport)
    page = window.page

    def check(shown):
        page.wait_for_selector(shown)
        page.evaluate(axe)
        violations = page.evaluate("axe.run({ preload: false })")["violations"]
        found = [
            (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        ]
        assert found == [], shown
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], shown
        if viewport is PROJECTOR and page.locator(".show").count():
            assert page.evaluate("document.documentElement.scrollHeight") <= viewport["height"], shown
        assert page.evaluate("document.getAnimations().length") == 0  # These windows ask for reduced motion.

    window.open()
    check(".cards")
    window.open("/#/host").page.locator("textarea").fill("Prize\n$5 Cake\n1.000")
    check(".preview td.error")

    deal = Player(http, DEAL, format="us", banker="human", title="A long title " * 7)
    window.join(deal).press("Share")
    check("dialog[open]")
    window.press("Done")
    window.choose_cases()
    window.join(deal, "banker")
    check(".quote")
    deal.move("offer", token=deal.banker_token, amount=12_345)
    window.join(deal)
    page.wait_for_selector(".button.green")
    window.press("Odds")
    check(".advice")
    window.press("Deal")
    check(".proof[data-passed]")

    dice = Player(http, DICE, table="casino")
    dice.move("bets", amount=1, kind="big")
    window.join(dice).press("Small")
    check(".chart")
    window.press("Cash out")
    check(".proof[data-passed]")
