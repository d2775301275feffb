"""A tap does what it seemed to, or is seen not to."""

from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.rooms import Host
from tests.support.window import PHONE
from tests.web.test_staging import expect_piece, picked


def opened(game):
    return [case["number"] for case in game.read()["cases"] if case["state"] == "opened"]


def test_a_tap_or_two_on_what_covers_the_board_only_skips(new_window, http):
    game = picked(http, format="us")
    window = new_window(staged=True, human=True).record().join(game)
    game.move("open", case=1)
    window.next_beat()
    window.page.wait_for_timeout(600)  # A page that has just come takes no press.
    window.page.locator(".large-case").dblclick(delay=50)
    expect_piece(window, "")
    game.open_round()
    window.page.keyboard.press("Escape")
    expect_piece(window, "ring")
    window.page.wait_for_timeout(600)
    with window.page.expect_response("**/offer"):
        window.page.locator(".telephone").click()
    window.next_beat()
    window.press("No deal")
    expect(window.page.locator(".stamp")).to_be_visible()
    window.page.wait_for_timeout(600)  # Any sooner, it would be the second half of a double click.
    window.page.locator(".stamp").click()
    expect_piece(window, "")
    assert (len(opened(game)), window.changes()) == (6, [("offer", 200), ("decision", 200)])


def test_the_cases_stay_still_on_a_phone_through_a_round_of_playing_out(new_window, http):
    game = demo_deal(http, play_out=True, banker="average")
    game.move("offer")
    game.move("decision", deal=True)
    game.open_round()
    game.move("offer")
    phone = new_window(viewport=PHONE).join(game)
    expect(phone.message).to_contain_text("would have offered")
    floor = phone.page.locator(".floor")
    before = floor.bounding_box()
    phone.until_the_message_changes(phone.case(game.closed()[0]).click)
    assert floor.bounding_box() == before


def test_a_press_that_comes_too_soon_is_seen_to_be_refused(new_window, http):
    game = demo_deal(http)
    window = new_window(human=True).join(game)
    window.page.evaluate("document.documentElement.style.setProperty('--reading-time', '60s')")
    game.move("offer")
    window.page.evaluate("void (Element.prototype.animate = function () { this.dataset.shaken = 1; })")
    window.button("No deal").click(force=True)
    expect(window.button("No deal")).to_have_attribute("data-shaken", "1")
    assert game.read()["phase"] == "decide"


def test_a_chip_placed_while_the_last_roll_is_on_its_way_stays_for_the_next(window, http):
    held = []
    window.join(Player(http, DICE, balance=100)).page.route("**/rolls", lambda route: held.append(route))
    window.press("Bet on 2")
    with window.page.expect_request("**/rolls"):
        window.press("Roll for $10")
    window.press("Bet on 5")
    window.until_the_message_changes(held[0].continue_)
    expect(window.button("Take off")).to_have_text("Take off$10 on 5✕")


def test_a_chip_that_a_rooms_roll_overtook_stays_for_the_next(new_window, http):
    host = Host(http, DICE, balance=100)
    phone = new_window(viewport=PHONE).join(host, "seat", host.join("Red").token)
    phone.press("Bet on 2")
    phone.press("Bet $10")
    expect(phone.main).to_contain_text("Your bet is in")
    phone.press("Bet on 5")
    phone.until_the_message_changes(host.settle)
    expect(phone.button("Take off")).to_have_text("Take off$10 on 5✕")
    expect(phone.main).to_contain_text("Not sent yet.")


def test_the_page_checks_that_autopilot_used_its_seed(new_window, http):
    host = Host(http, DEAL, prizes=[1, 2, 3])
    host.join("Red")
    window = new_window().join(host)

    def alter(route):
        route.continue_(post_data=route.request.post_data_json | {"client_seed": "x", "step_seconds": 1})

    window.page.route("**/autopilot", alter)
    window.press("Run it for me")
    expect(window.page.locator(".stand")).not_to_be_empty()
    host.move("close")
    window.expect_proof("The pick did not use the seed that this browser gave autopilot.")
