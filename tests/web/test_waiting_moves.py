"""A move is sent only while the person still means it."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.rooms import Host, demo_room
from tests.support.window import PHONE

EIGHT_CASES = {"prizes": list(range(1, 9)), "rounds": [3, 3]}


def lose_responses(window, http, ending):
    """The server gets each such request, and the page hears nothing."""

    def forward(route):
        request = route.request
        http.post(request.url.removeprefix(window.url), content=request.post_data, headers=request.headers)
        route.abort()

    window.page.route(f"**/{ending}", forward)


def cut_off(window):
    """From now on the page's streams fail, so that it learns nothing unless it asks."""
    window.page.route("**/stream", lambda route: route.abort())
    window.go_offline()
    window.page.context.set_offline(False)


def opened(made):
    return [case["number"] for case in made.read()["cases"] if case["state"] == "opened"]


def at_the_offer(make, http):
    made = make(http, DEAL, prizes=[10, 100, 1000], banker="human")
    made.move("pick", case=1)
    made.open_round()
    return made


def offer(window, amount):
    window.page.get_by_label("Offer", exact=True).fill(amount)
    window.page.keyboard.press("Enter")


@pytest.mark.parametrize("make", [Player, Host])
def test_taps_on_different_cases_queue_up_to_what_the_round_has_left(new_window, http, make):
    made, held = make(http, DEAL, **EIGHT_CASES), []
    made.move("pick", case=1)
    window = new_window(viewport=PHONE).record().join(made)
    window.case(2).click(trial=True)
    before = window.case(8).bounding_box()
    window.page.route("**/open", lambda route: held.append(route))
    for number in (5, 2, 2, 7, 3):
        window.case(number).click(force=True)
    expect(window.notice).to_have_text("Waiting to send: Open case 5 and 2 more")
    expect(window.page.locator('.case[data-waiting="true"] .number')).to_have_text(["2", "5", "7"])
    assert window.case(8).bounding_box() == before

    window.page.unroute("**/open")
    expect(window.button("Answer the banker")).to_be_visible()
    assert opened(made) == [2, 5, 7]
    assert {status for _, status in window.changes()} == {200}


@pytest.mark.slow
def test_six_quick_taps_on_a_slow_connection_open_six_cases(new_window, http):
    player = Player(http, DEAL, format="us")
    player.move("pick", case=1)
    window = new_window(viewport=PHONE, human=True).join(player)
    window.case(2).click(trial=True)
    places = [window.case(number).bounding_box() for number in range(2, 8)]
    window.slow_down(300)
    for box in places:
        window.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(0.3)
    expect(window.button("Answer the banker")).to_be_visible()
    assert opened(player) == [2, 3, 4, 5, 6, 7]


def test_a_control_that_did_not_change_is_not_paused(new_window, http):
    player = Player(http, DICE, balance=100)
    player.move("bets", amount=1, number=4)
    window = new_window(human=True).join(player)
    for name in ("Same again", "Bet on 4"):
        window.button(name).click(trial=True)
    window.page.evaluate("document.documentElement.style.setProperty('--reading-time', '600s')")
    window.press("Same again")
    expect(window.button("Take off")).to_be_disabled()  # It has come up under the pointer.
    window.press("Roll for $1")
    expect(window.page.locator(".progress")).to_contain_text("Roll 2")
    expect(window.button("Cash out")).to_be_disabled()
    expect(window.button("Bet on 4")).to_be_enabled()


@pytest.mark.parametrize("make", [Player, Host])
def test_an_offer_that_is_retyped_offline_replaces_the_first(window, http, make):
    made = at_the_offer(make, http)
    window.record().join(made, "banker").go_offline()
    offer(window, "70")
    offer(window, "7")
    expect(window.notice).to_have_text("Connection lost. Waiting to send: Offer $7")
    window.go_online()
    expect(window.button("On the table: $7")).to_be_disabled()
    assert window.changes() == [("offer", 200)]
    expect(window.notice).to_be_empty()


@pytest.mark.parametrize("make", [Player, Host])
def test_a_replaced_offer_that_had_been_made_is_corrected_and_the_banker_is_told(window, http, make):
    made = at_the_offer(make, http)
    cut_off(window.join(made, "banker"))
    lose_responses(window, http, "offer")
    with window.page.expect_event("requestfailed", lambda request: request.url.endswith("/offer")):
        offer(window, "70")
    offer(window, "7")
    window.page.unroute("**/offer")
    expect(window.notice).to_contain_text("“Offer $70” had already been made.")
    assert made.read()["offer"] == 7


def test_no_deal_replaces_a_deal_that_waits(window, http):
    player = demo_deal(http)
    player.move("offer")
    window.join(player).go_offline()
    window.press("Deal")
    window.press("No deal")
    window.go_online()
    expect(window.message).to_contain_text("Open")
    assert player.read()["offers"][0]["accepted"] is False


def test_a_deal_that_had_been_made_is_not_replaced_and_the_player_is_told(window, http):
    player = demo_deal(http)
    player.move("offer")
    cut_off(window.join(player))
    lose_responses(window, http, "decision")
    with window.page.expect_event("requestfailed", lambda request: request.url.endswith("/decision")):
        window.press("Deal")
    window.press("No deal")
    expect(window.notice).to_have_text("“Deal” had already been made, so “No deal” was not sent.")
    expect(window.message).to_contain_text("Congratulations")


def test_a_cancelled_move_is_never_sent(window, http):
    player = Player(http, DICE)
    window.record().join(player).go_offline()
    window.press("Cash out")
    window.press("Cancel")
    expect(window.notice).to_have_text("Connection lost. Checking whether it was made: Cash out")
    window.go_online()
    expect(window.notice).to_be_empty()
    assert (window.changes(), player.read()["result"]) == ([], None)


def test_a_cancelled_roll_that_had_been_made_is_said_to_be(window, http):
    player = Player(http, DICE)
    cut_off(window.join(player))
    lose_responses(window, http, "rolls")
    window.press("Bet on 2")
    window.press("Roll for")
    window.press("Cancel")
    expect(window.notice).to_contain_text("“Roll for $1” had already been made.")
    assert player.read()["rolls"] == 1


@pytest.mark.parametrize(("answer", "offered"), [("Send", 70), ("Cancel", None)])
def test_a_move_over_15_seconds_old_is_sent_only_if_the_person_says_so(window, http, answer, offered):
    room = at_the_offer(Host, http)
    window.page.clock.install()
    window.join(room, "banker").go_offline()
    offer(window, "70")
    expect(window.notice).to_contain_text("Waiting to send")
    window.page.clock.fast_forward(16_000)
    window.go_online()
    window.page.reload()
    expect(window.notice).to_have_text("Pressed a while ago: Offer $70. Still send it?")
    assert room.read()["offer"] is None
    window.press(answer)
    expect(window.notice).to_be_empty()
    expect(window.message).to_contain_text("offers $70" if offered else "The banker is thinking")
    assert room.read()["offer"] == offered


def test_an_answer_to_the_open_prompt_is_sent_however_old_it_is(window, http):
    room = demo_room(http)
    seat = room.join("Red")
    room.move("offer")
    window.page.clock.install()
    window.join(room, "seat", seat.token).button("Deal").wait_for()
    window.go_offline()
    window.press("No deal")
    window.press("Deal")
    window.page.clock.fast_forward(600_000)
    window.go_online()
    expect(window.main).to_contain_text("Sent: Deal")
    assert seat.read()["answer"] == {"prompt": 1, "deal": True}


def test_an_answer_that_arrives_a_round_late_is_named(window, http):
    room = demo_room(http)
    seat = room.join("Red")
    room.move("offer")
    window.join(room, "seat", seat.token).button("Deal").wait_for()
    window.go_offline()
    window.press("Deal")
    room.settle()
    room.open_round()
    room.move("offer")
    window.go_online()
    expect(window.notice).to_have_text(
        "Your “Deal” for the offer of $230,157 in round 1 came too late, and did not count."
    )
    expect(window.main).to_contain_text("Round 2")
    expect(window.button("Deal")).to_have_attribute("aria-pressed", "false")


def test_a_bet_that_counted_is_not_called_late_when_only_its_response_was_lost(window, http):
    room = Host(http, DICE)
    seat = room.join("Red")
    window.join(room, "seat", seat.token).press("Bet on 4")
    lose_responses(window, http, "bets")
    window.press("Bet $1")
    expect(window.notice).to_have_text("Waiting to send: Bet $1")
    room.settle()
    window.page.unroute("**/bets")
    expect(window.notice).to_be_empty()
    assert seat.read()["last_roll"]["roll"] == 1


def test_cancelling_a_changed_answer_shows_the_one_that_stands(window, http):
    room = demo_room(http)
    seat = room.join("Red")
    room.move("offer")
    window.join(room, "seat", seat.token)
    lose_responses(window, http, "decision")
    with window.page.expect_event("requestfailed", lambda request: request.url.endswith("/decision")):
        window.press("Deal")
    window.page.route("**/decision", lambda route: route.abort())
    window.press("No deal")
    window.press("Cancel")
    expect(window.main).to_contain_text("Sent: Deal")


@pytest.mark.quick
def test_a_removal_that_is_pressed_offline_is_never_sent(window, http):
    room = Host(http, DICE)
    for name in ("Red", "Blue"):
        room.join(name)
    window.record().join(room).press("Manage")
    window.page.get_by_label("Tick all").check()
    window.press("Remove ticked")
    window.go_offline()
    window.press("Remove", window.dialog)
    expect(window.dialog.get_by_role("alert")).to_contain_text("“Remove Red and 1 more” was not done.")
    window.go_online()
    window.page.reload()
    window.press("Manage")
    window.press("Lock")
    expect(window.button("Unlock")).to_be_visible()
    assert (window.changes(), room.read()["seats"]) == ([("lock", 200)], 2)


def test_a_new_link_that_gets_no_response_is_not_asked_for_again(window, http):
    room, asked = Host(http, DICE), []
    seat = room.join("Red")
    window.page.route("**/token", lambda route: (asked.append(route), route.abort()))
    window.join(room).press("Manage")
    window.press("New link")
    window.press("Make a new link")
    expect(window.dialog.get_by_role("alert")).to_contain_text("will not be sent again")
    window.page.reload()
    window.press("Count down")
    expect(window.button("Stop the clock")).to_be_visible()
    assert (len(asked), seat.read()["name"]) == (1, "Red")
