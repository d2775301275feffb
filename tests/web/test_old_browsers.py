"""The oldest supported browsers play, and older ones are told why they cannot."""

import pytest
from playwright.sync_api import expect

from tests.support.old_browser import make_oldest_supported
from tests.support.playing import DICE
from tests.support.processes import eventually
from tests.support.rooms import Host
from tests.support.window import PHONE

TOO_OLD = "This browser is too old"


@pytest.mark.quick
def test_the_oldest_supported_phone_joins_a_room_and_bets(new_window, http):
    host, phone = Host(http, DICE, seed="demo"), new_window(viewport=PHONE)
    make_oldest_supported(phone.page)
    phone.join(host, "seat").give_name("Red")
    assert not phone.page.evaluate("'timeout' in AbortSignal")
    assert phone.page.locator(".faces").evaluate("e => getComputedStyle(e).containerType") == "normal"
    expect(phone.page.get_by_text(TOO_OLD)).to_have_count(0)
    phone.press("Bet on 6")
    phone.page.locator(".controls .big").click()
    eventually(lambda: host.read()["prompt"]["answered"] == 1)


@pytest.mark.parametrize("lacking", ["AbortSignal.prototype.throwIfAborted", "window.HTMLDialogElement"])
def test_an_older_browser_is_told_and_nothing_replaces_the_notice(window, lacking):
    window.page.add_init_script(f"delete {lacking}")
    window.open("/#/join").page.wait_for_load_state("networkidle")
    expect(window.page.get_by_role("alert")).to_contain_text(TOO_OLD)
    expect(window.main).to_have_count(0)


def test_a_browser_that_cannot_parse_the_modules_is_told(window):
    window.page.add_init_script("delete window.AbortSignal")
    window.page.route("**/main.js*", lambda route: route.fulfill(content_type="text/javascript", body="?"))
    expect(window.open().page.get_by_role("alert")).to_contain_text(TOO_OLD)
    assert "Unexpected token" in window.errors.pop()
