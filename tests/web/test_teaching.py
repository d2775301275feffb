"""The lesson, advice that waits for the answers, each student's decisions, and a result after a rematch."""

from playwright.sync_api import expect

from tests.support.playing import DEAL
from tests.support.rooms import Host
from tests.support.window import PHONE, scan

MARKUP = "<img src=x onerror=alert(1)>"
HELD = "In this room, advice comes once an offer has been answered."


def offer_of_40(http):
    """With the mean, 25, as wealth, an even chance of 100 is worth the root of 25 x 125, less 25: 30.90."""
    host = Host(http, DEAL, prizes=[0, 0, 0, 100], rounds=[2], banker="human", seed="demo", swap=True)
    host.move("pick", case=1)
    host.move("open", cases=[3, 4])  # "demo" puts the 100 in case 2.
    host.move("offer", token=host.banker_token, amount=40)
    return host


def odds(window):
    window.press("Odds")
    return window.page.locator(".odds")


def link(window, name):
    return window.page.get_by_role("link", name=name)


def test_the_lesson_is_two_presses_and_can_be_set_as_a_game_each(window):
    def opened_room(button):
        with window.page.expect_response("**/rooms") as created:
            window.press(button)
        window.page.locator(".room-code").wait_for()
        room = created.value.json()
        assert (room["rules"]["format"], room["rules"]["banker"]) == ("ten-case", "fraction")
        assert room["rules"]["banker_options"] == {"fractions": [0.5, 0.7, 0.8, 0.9]}
        return room

    window.open().press("A lesson on risk")
    assert opened_room("Open the room")["mode"] == "together"
    window.open("/#/rooms").page.get_by_label("A game each").check()
    assert opened_room("A lesson on risk")["mode"] == "apart"


def test_advice_comes_once_the_answers_are_in(window, http):
    host = offer_of_40(http)
    host.join("Red")
    panel = odds(window.join(host, "watch"))
    expect(panel).to_contain_text(HELD)
    expect(panel).to_contain_text("Mean in play$50")
    expect(panel).not_to_contain_text("$30.90")
    expect(panel.locator(".advice")).to_have_count(0)
    host.settle()
    expect(panel).to_contain_text("Advice: dealThe offer was $40, and playing on was worth $30.90.")


def test_held_advice_comes_on_a_server_with_an_api_key(serve, new_window):
    server = serve(api_key="sesame")
    server.http.headers["X-API-Key"] = "sesame"
    host = offer_of_40(server.http)
    host.join("Red")
    host.settle()
    panel = odds(new_window(server).join(host, "watch"))
    expect(panel).to_contain_text("Advice: dealThe offer was $40")
    expect(panel).to_contain_text("Mean in play$50")


def test_only_the_hosts_links_bring_advice_early_and_a_rematch_keeps_the_choice(new_window, http):
    host = Host(http, DEAL, mode="apart")
    teacher = new_window().join(host)
    teacher.press("Manage")
    teacher.page.get_by_label("Keep advice off the screens").uncheck()
    teacher.press("Done")
    invitation = scan(teacher.page.locator(".qr"))
    seat = host.join("Red")
    game = seat.start_game()
    game.move("pick", case=1)
    game.open_round()
    game.move("offer")
    host.move("feature", number=1)

    screen = new_window().join(host, "watch")
    expect(odds(screen)).to_contain_text(HELD)
    screen.open(invitation)
    link(screen, "Just watch").click()
    screen.page.locator(".show").wait_for()
    expect(odds(screen).locator(".advice")).to_be_visible()

    host.move("close")
    teacher.press("Rematch")
    assert scan(teacher.page.locator(".qr")).endswith("?advice=early")


def test_the_teacher_reads_each_students_decisions_at_the_wealth_typed(window, new_window, http):
    host = offer_of_40(http)
    dealer = host.join(MARKUP)
    dealer.answer("decision", deal=True)
    host.join("Bold").answer("decision", deal=False)
    host.join("Silent")
    host.settle()
    host.settle()
    window.join(host).press("Charts and downloads")
    expect(window.dialog.locator(".styles li")).to_have_text(
        ["Dealt in round 11 player", "Played to the end1 player", "Never answered1 player"]
    )
    window.dialog.get_by_text("Each player's decisions").click()
    lines = window.dialog.locator(".decided > summary")
    expect(lines).to_have_text(
        [
            f"{MARKUP}$40Deal ✓The choices cost $0.",
            "Bold$0No deal ✗The choices cost $9.10.",
            "Silent$0No answer",
        ]
    )
    lines.nth(1).click()
    expect(window.dialog.get_by_text("turned down a sure $40 for a shot at $100")).to_be_visible()

    window.dialog.get_by_text("What the choices are compared with").click()
    wealth = window.page.get_by_label("wealth")
    wealth.fill("800")  # The root of 800 x 900, less 800, is 48.53.
    wealth.press("Enter")
    expect(lines.first).to_contain_text("Deal ✗The choices cost $8.53.")
    phone = new_window(viewport=PHONE).join(host, "seat", dealer.token)
    phone.press("Review my choices")
    expect(phone.main).to_contain_text("Playing on was the better choice, by $8.53.")


def test_a_student_reaches_their_last_result_after_a_rematch_even_a_deleted_one(new_window, http):
    host = offer_of_40(http)
    seat = host.join("Red")
    seat.answer("decision", deal=True)
    host.settle()
    host.move("close")
    phone = new_window(viewport=PHONE).join(host, "seat", seat.token)
    rematch = host.rematch()
    link(phone, "See your last result").click()
    phone.press("Review my choices")
    expect(phone.main).to_contain_text("took a sure $40")
    link(phone, "Go to the rematch").click()
    expect(phone.message).to_contain_text("You're in.")
    phone.open().page.get_by_role("link", name="finished").click()
    expect(phone.main).to_contain_text("You came 1st")
    link(phone, "Go to the rematch").click()
    expect(phone.message).to_contain_text("You're in.")

    rematch.delete()
    link(phone, "Go to the lobby").wait_for()
    link(phone, "See your last result").click()
    expect(phone.main).to_contain_text("You came 1st")
    new_window().join(host).press("Rematch")
    expect(phone.message).to_contain_text("You're in.")

    phone.press("Not you?")
    expect(phone.page.get_by_label("Your name")).to_be_visible()
    expect(link(phone, "See your last result")).to_have_count(0)


def test_a_student_who_is_looking_back_is_brought_to_the_rematchs_next_offer(new_window, http):
    host = offer_of_40(http)
    seat = host.join("Red")
    host.move("close")
    phone = new_window(viewport=PHONE).join(host, "seat", seat.token)
    rematch = host.rematch()
    link(phone, "See your last result").click()
    link(phone, "Go to the rematch").wait_for()
    with phone.page.expect_response(f"**{rematch.path}"):
        rematch.move("pick", case=1)
    rematch.open_round()
    rematch.move("offer", token=host.banker_token, amount=40)
    expect(phone.button("No deal")).to_be_visible()
