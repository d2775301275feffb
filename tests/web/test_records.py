"""Who may see a room's names and results, where they are kept, and how they are found again."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE
from tests.support.rooms import Host, bearer
from tests.support.window import PHONE

NEXT_WEEK = (datetime.now(UTC) + timedelta(days=7)).strftime("%Y-%m-%dT17:00")


def stored(window):
    return window.page.evaluate("JSON.stringify(localStorage)")


def test_the_pages_homework_is_private_and_is_set_again_with_a_deadline(new_window, http):
    teacher = new_window()
    teacher.open(teacher.url.replace("hall.test", "localhost") + "/#/rooms")
    teacher.page.get_by_label("A game each").check()
    teacher.page.get_by_label("Deadline").fill(NEXT_WEEK)
    expect(teacher.main).to_contain_text("They will not work at home.")
    with teacher.page.expect_response("**/rooms") as created:
        teacher.press("Classic")
    room = Host.resume(http, created.value.headers["location"], created.value.json()["token"])
    room.join("Zed Zebra").start_game().finish()
    phone = new_window(viewport=PHONE).join(room, "seat")
    expect(phone.main).to_contain_text("Only the host will see it.")
    phone.give_name("Red").press("Start my game")
    phone.press("Cash out")
    expect(teacher.page.locator(".homework")).to_contain_text("Finished: 2Red$100Zed Zebra$100")

    room.move("close")
    stranger = new_window().join(room, "watch")
    expect(stranger.main).to_contain_text("The results are private.")
    phone.expect_proof("the draws of 1 finished game follow from the seeds")
    for window in (phone, stranger):
        assert "Zebra" not in window.page.content()
    expect(teacher.page.locator(".standings")).to_contain_text("Zed Zebra")
    teacher.press("Set it again")
    teacher.dialog.get_by_label("Deadline").fill(NEXT_WEEK)
    teacher.press("Set it again", teacher.dialog)
    expect(teacher.page.locator(".homework")).to_contain_text("Not begun: 2")
    expect(phone.main).to_contain_text("finish before the deadline")


def test_a_confirmed_deletion_leaves_no_name_or_title_in_a_browser(new_window, http):
    room = Host(http, DICE, mode="apart", title="Class 9Z")
    host, phone = new_window().join(room), new_window(viewport=PHONE).join(room, "seat").give_name("Zed")
    room.move("feature", number=1)
    phone.press("Start my game")
    expect(host.page.locator(".on-stage h2")).to_have_text("Zed")
    phone.press("Not you?")
    assert ("Class 9Z" in stored(host), "Zed" in stored(phone)) == (True, True)
    host.press("Manage")
    host.press("Delete the room")
    host.press("Delete for good")
    for window in (host, phone):
        expect(window.notice).to_have_text("This room has been deleted.")
        assert [text for text in ("Zed", "9Z", room.token) if text in stored(window)] == []


def test_a_room_that_answers_again_comes_back_and_is_listed_again(window, http):
    room, problem = Host(http, DICE, title="Class 9Z"), {"code": "room_not_found"}

    def lose_it():
        missing = {"status": 404, "json": problem, "content_type": "application/problem+json"}
        window.page.route(f"**{room.path}**", lambda route: route.fulfill(**missing))
        window.set_hidden(True)
        window.set_hidden(False)
        expect(window.notice).to_contain_text("The server does not have this now.")

    window.join(room)
    lose_it()
    window.page.unroute_all()
    expect(window.button("Roll the dice")).to_be_enabled()
    lose_it()
    expect(window.open().page.locator(".poster").first).to_be_visible()
    expect(window.page.locator(".recent")).to_have_count(0)
    window.page.unroute_all()
    window.page.reload()
    expect(window.page.locator(".recent")).to_contain_text("Class 9Z")


def test_last_weeks_links_show_its_results_and_lead_to_the_rematch(window, http):
    room = Host(http, DICE)
    room.join("Red").bet(1, 1)
    room.settle()
    room.move("close")
    room.rematch()
    expect(window.join(room, "watch").page.locator(".winners")).to_have_text("Red")
    window.page.get_by_role("link", name="Go to the rematch").click()
    window.page.locator(".room-code").wait_for()
    expect(window.join(room).page.locator(".winners")).to_have_text("Red")
    window.page.get_by_role("link", name="Go to the rematch").click()
    expect(window.button("Roll the dice")).to_be_visible()


def test_pranks_are_ticked_and_removed_and_then_the_room_gives_out_names(new_window, http):
    room = Host(http, DICE)
    for name in [*(f"Prank {number}" for number in range(20)), "Real", "Prank 20"]:
        room.join(name)
    host = new_window().join(room)
    host.press("Manage")
    host.page.get_by_label("Tick all").check()
    host.row("Real").get_by_role("checkbox").uncheck()
    host.press("Remove ticked (21)")
    room.join("Late")
    host.dialog.get_by_role("button", name="Remove", exact=True).click()
    expect(host.row("Prank 20")).to_have_count(0)
    assert room.standings("name") == [("Real",), ("Late",)]

    with host.page.expect_response("**/settings"):
        host.page.get_by_label("Give out names").click()
    phone = new_window(viewport=PHONE).join(room, "seat")
    expect(phone.page.get_by_label("Your name")).to_be_hidden()
    phone.press("Join")
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("24")


def test_the_screen_names_who_has_yet_to_answer(window, http):
    room = Host(http, DICE)
    red, blue, _ = (room.join(name) for name in ("Red", "Blue", "Green"))
    window.join(room, "watch")
    for seat, left in ((red, "Blue\u2069, \u2068Green"), (blue, "Green")):
        seat.bet(1, 1)
        expect(window.page.locator(".unanswered")).to_have_text(f"Waiting for \u2068{left}\u2069")


def test_real_boxes_with_a_game_each_ask_for_the_contestants_names(window, http):
    room = Host(http, DEAL, mode="apart", draws="entered")
    expect(window.join(room).main).to_contain_text("Who is playing?")
    expect(window.page.locator(".room-code")).to_be_hidden()
    window.page.get_by_label("Add a player").fill("Red")
    window.press("Add")
    window.press("First contestant")
    expect(window.message).to_contain_text("Pick a case to keep")
    window.press("Manage")
    expect(window.button("Unlock")).to_have_count(0)


def test_the_next_contestant_is_found_past_the_first_page_of_seats(window, http):
    room = Host(http, DICE, mode="apart")
    for number in range(1, 203):
        room.join(f"Table {number}", headers=bearer(room.token))
    room.move("feature", number=201)
    expect(window.join(room).main).to_contain_text("Next upTable 201")
    window.press("Next contestant")
    expect(window.main).to_contain_text("Next upTable 202")


def test_a_pupil_reads_their_own_review_at_once_and_keeps_their_seat_past_anothers_link(new_window, http):
    room = Host(http, DEAL, mode="apart")
    red, blue = room.join("Red"), room.join("Blue")
    red.start_game().finish()
    phone = new_window(viewport=PHONE).join(room, "seat", red.token)
    expect(phone.page.locator(".decisions li").first).to_be_visible()
    phone.join(room, "seat", blue.token).press("Not you?")
    expect(phone.button("Go back to Red")).to_be_visible()
