"""No tap is lost, or taken for another, without a word."""

import pytest
from playwright.sync_api import expect

from tests.support.hand import quick_repeats
from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.rooms import Host
from tests.support.window import PHONE
from tests.web.test_unmeant_moves import FOUR_CASES


def cases(made, state):
    return [case["number"] for case in made.read()["cases"] if case["state"] == state]


def homework_at_the_offer(window, http):
    room = Host(http, DEAL, mode="apart", prizes=[10, 100, 1000])
    window.join(room, "seat", room.join("Red").token).press("Start my game")
    window.case(1).wait_for()
    window.choose_cases()
    window.press("Answer the banker")
    window.button("Deal").wait_for()
    return room


def test_a_deal_that_arrives_after_the_room_closed_is_said_not_to_count(window, http):
    room = homework_at_the_offer(window, http)
    window.go_offline()
    window.press("Deal")
    room.move("close")
    window.go_online()
    expect(window.main).to_contain_text("You have no score this time")
    expect(window.main).to_contain_text("“Deal” came after the room closed, and did not count.")


@pytest.mark.parametrize("make", [Player, Host])
def test_taps_behind_a_waiting_pick_queue_as_openings(window, http, make):
    made = make(http, DEAL, prizes=list(range(1, 9)), rounds=[3, 3])
    window.join(made)
    if make is Host:
        window.press("Start")
    window.case(1).click(trial=True)
    window.go_offline()
    for number in (1, 1, 2, 3, 4, 5):
        window.case(number).click(force=True)
    window.go_online()
    expect(window.button("Answer the banker")).to_be_visible()
    assert (made.read()["held_case"], cases(made, "opened")) == (1, [2, 3, 4])


def test_the_cases_are_not_paused_when_the_pick_is_made(new_window, http):
    player = Player(http, DEAL, format="us")
    window = new_window(viewport=PHONE, human=True).join(player)
    window.case(1).click(trial=True)
    window.page.evaluate("document.documentElement.style.setProperty('--reading-time', '600s')")
    window.case(1).click()
    expect(window.case(1)).to_have_attribute("data-state", "held")
    window.case(2).click()
    expect(window.case(2)).to_have_attribute("data-state", "opened")


def test_chips_that_were_not_sent_are_mentioned_after_the_roll(window, http):
    room = Host(http, DICE)
    window.join(room, "seat", room.join("Red").token).press("Bet on 4")
    room.settle()
    expect(window.message).to_contain_text("Your chips were not sent, so you sat that roll out.")
    window.press("Bet $1")
    expect(window.main).to_contain_text("Your bet is in")
    window.press("Bet on 5")
    room.settle()
    expect(window.message).to_contain_text("Your change was not sent, so your earlier bet stood.")
    window.press("Take off")
    room.settle()
    expect(window.message).not_to_contain_text("not sent")


def test_a_move_that_the_stream_has_shown_is_not_waiting_and_a_second_thought_is_answered(window, http):
    player, held = demo_deal(http), []
    player.move("offer")
    window.join(player).page.route("**/decision", lambda route: held.append(route))
    box = window.button("Deal").bounding_box()
    window.press("No deal")
    expect(window.notice).to_have_text("Waiting to send: No deal")
    player.move("decision", deal=False)  # The server has made it, and only the response is late.
    expect(window.message).to_contain_text("Open")
    assert window.notice.text_content() == ""
    window.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(window.notice).to_have_text("“No deal” had already been made, so that tap changed nothing.")


def test_an_old_move_names_its_owner_and_waits_while_another_student_plays(new_window, http):
    window = new_window(viewport={"width": 320, "height": 568})
    window.page.clock.install()
    room = homework_at_the_offer(window, http)
    window.go_offline()
    window.press("Deal")
    window.page.clock.fast_forward(16_000)
    window.go_online()
    expect(window.notice).to_have_text("Red pressed a while ago: Deal. Still send it?")
    window.press("Not you?")
    expect(window.notice).to_be_empty()
    window.give_name("Blue").press("Start my game")
    window.case(1).wait_for()
    window.press("Not you?")
    window.press("Go back to Red")
    window.press("Send")
    expect(window.message).to_contain_text("Your case had")
    assert room.standings("name", "outcome") == [("Red", "deal"), ("Blue", None)]


def test_the_hosts_buttons_stay_under_the_pointer_while_players_join(new_window, http):
    host, window = Host(http, DICE), new_window(viewport={"width": 1920, "height": 1080})
    host.join("Table 1")
    window.join(host).press("Manage")
    expect(window.row("Table 1")).to_be_visible()
    before = window.button("Remove", window.row("Table 1")).bounding_box()
    host.join("Table 2")
    expect(window.row("Table 2")).to_be_visible()
    assert window.button("Remove", window.row("Table 1")).bounding_box() == before


def test_the_second_half_of_a_double_click_presses_nothing_in_the_dialog_that_it_opened(new_window, http):
    host = Host(http, DICE)
    host.move("close")
    window, downloads = new_window(human=True).join(host), []
    window.page.on("download", lambda download: downloads.append(download))
    window.page.evaluate("document.documentElement.style.setProperty('--reading-time', '60s')")
    window.press("Charts and downloads")
    transcript = window.button("Transcript")
    for control in (transcript, window.button("Done")):
        control.hover()
        window.page.mouse.down(click_count=2)
        window.page.mouse.up(click_count=2)
    expect(window.dialog).to_be_visible()
    with window.page.expect_download():
        window.press("Results for Excel")
    assert [download.suggested_filename.rpartition(".")[2] for download in downloads] == ["xlsx"]


def test_enter_pressed_twice_or_held_down_answers_one_question(new_window, http):
    deal, window = Player(http, DEAL, **FOUR_CASES), new_window(human=True).record()
    deal.move("pick", case=1)
    deal.open_round()
    deal.move("offer")
    window.join(deal).button("No deal").click(trial=True)
    window.button("No deal").focus()
    window.page.keyboard.down("Enter")
    expect(window.page.locator(".case").nth(2)).to_be_enabled()
    window.page.locator(".case").nth(2).focus()
    window.page.keyboard.down("Enter")  # the keyboard's own repeat
    window.page.keyboard.up("Enter")
    expect(window.page.locator(".case").nth(2)).to_be_enabled()
    assert window.changes() == [("decision", 200)]

    devtools = window.page.context.new_cdp_session(window.page)
    for when in quick_repeats():
        enter = {"type": "keyDown", "key": "Enter", "text": "\r", "timestamp": when}
        devtools.send("Input.dispatchKeyEvent", enter)
    expect(window.button("Answer the banker")).to_be_enabled()
    assert window.changes() == [("decision", 200), ("open", 200)]


def test_a_corrected_offer_is_marked_and_takes_no_answer_at_once(new_window, http):
    deal, window = Player(http, DEAL, banker="human", **FOUR_CASES), new_window(human=True).record()
    deal.move("pick", case=1)
    deal.open_round()
    deal.move("offer", token=deal.banker_token, amount=200, label="A hamper")
    window.join(deal).button("Deal").click(trial=True)
    window.page.evaluate("""() => new MutationObserver(() => document.querySelector(".green").click())
        .observe(document.querySelector(".controls"), { childList: true })""")
    deal.move("offer", token=deal.banker_token, amount=20, label="A hamper")
    expect(window.page.locator(".spotlight")).to_have_text("Corrected from $200$20A hamper")
    expect(window.button("Deal")).to_be_enabled()
    assert window.changes() == []
