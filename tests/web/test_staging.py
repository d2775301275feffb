"""Each result waits for its moment, on every screen and phone, and staging never gets in the way of a press.

These windows stay on each beat until the test calls `next_beat`. Which beats they play depends on which
states they saw, so a test waits for each window to show a move before it makes the next.
The seed "demo" gives DEMO_CASES and DEMO_ROLLS.
"""

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.rooms import Host, demo_room
from tests.support.window import PHONE, PROJECTOR

FOUR_CASES = {"prizes": [1, 20, 300, 4000], "rounds": [2], "swap": True, "seed": "demo"}
NOTE_WHAT_IS_SAID = """() => {
    window.said = [];
    const message = document.querySelector("[role=status] .message");
    new MutationObserver(() => said.push(message.textContent)).observe(message, { childList: true });
}"""


@pytest.fixture
def staged(new_window):
    return lambda viewport=PROJECTOR, **manner: new_window(viewport=viewport, staged=True, **manner)


def expect_piece(window, name):
    expect(window.page.locator(".show")).to_have_attribute("data-piece", name)


def gone(window):
    return window.page.locator(".prizes .gone .amount")


def picked(http, **fields):
    game = Player(http, DEAL, seed="demo", **fields)
    game.move("pick", case=7, client_seed="alice")
    return game


def down_to_two(player):
    player.move("pick", case=1)
    player.open_round()
    player.move("offer")
    return player


def all_dealt(http):
    host = demo_room(http)
    seat = host.join("Red")
    host.move("offer")
    seat.answer("decision", deal=True)
    host.settle()
    return host


def test_a_case_tells_its_prize_everywhere_at_the_same_beat_and_is_heard_once(staged, http):
    host = Host(http, DEAL, seed="demo")
    screen = staged().join(host, "watch")
    phone = staged(PHONE).join(host, "seat", host.join("Red").token)
    expect(screen.page.locator(".line-up span")).to_have_count(10)
    expect(screen.page.locator(".names li")).to_have_text(["Red"])
    expect(screen.page.locator(".invitation strong")).to_have_text(
        screen.url.removeprefix("http://") + "/#/join"
    )
    host.move("pick", case=7, client_seed="alice")
    expect(screen.page.locator(".stand")).to_have_text("7")
    expect(phone.message).to_contain_text("Case 7 is the room's.")
    screen.page.evaluate(NOTE_WHAT_IS_SAID)

    host.move("open", case=9)
    for window in (screen, phone):
        window.wait_for_beat(2)
        expect(gone(window)).to_have_count(0)
        expect(window.message).not_to_contain_text("$1,000,000")
    expect(screen.page.locator(".set")).to_have_text("9")
    expect(screen.case(9)).to_have_attribute("data-side", "unknown")

    for window in (screen, phone):
        window.next_beat()
        expect(gone(window)).to_have_text(["$1,000,000"])
        expect(window.message).to_contain_text("Case 9 had $1,000,000.")
    expect(screen.page.locator(".set")).to_have_text("$1,000,0009Ouch!")
    expect(screen.page.locator(".set")).to_have_attribute("aria-hidden", "true")
    screen.next_beat()
    expect_piece(screen, "")
    assert screen.page.evaluate("said") == ["Case 9 had $1,000,000. 2 cases to open."]


@pytest.mark.parametrize(
    ("deal", "reactions"), [(False, ["Brilliant!", "Ouch!"]), (True, ["Ouch!", "Brilliant!"])]
)
def test_the_reaction_follows_the_mean_and_is_reversed_after_a_deal(staged, http, deal, reactions):
    game = demo_deal(http, play_out=True)  # Seven are left, with a mean of 230,157.
    game.move("offer")
    game.move("decision", deal=deal)
    window = staged().join(game)
    for case, reaction in zip(
        (6, 9), reactions, strict=True
    ):  # 1 raises it by a sixth, and 1,000,000 halves it.
        window.case(case).click()
        expect_piece(window, "approach")
        window.next_beat()
        expect(window.page.locator(".reaction")).to_have_text(reaction)
        window.next_beat()


def test_a_press_skips_and_is_not_lost_but_a_double_click_skips_nothing(staged, http):
    game = picked(http)
    window = staged(human=True, motion=True).join(game)
    window.page.evaluate("document.documentElement.style.setProperty('--reading-time', '60s')")
    window.case(1).click()
    expect_piece(window, "approach")
    window.case(1).click(force=True)
    expect_piece(window, "approach")

    window.case(5).click()
    expect(window.page.locator(".set")).to_have_text("5")
    expect(gone(window)).to_have_text(["$500"])
    window.page.keyboard.press("Escape")
    expect_piece(window, "")
    expect(gone(window)).to_have_text(["$500", "$250,000"])


def test_a_reload_and_a_backlog_land_on_the_present(staged, http):
    game = picked(http)
    window = staged().join(game)
    game.move("open", case=1)
    expect_piece(window, "approach")
    window.page.reload()
    expect(gone(window)).to_have_text(["$500"])
    expect_piece(window, "")

    window.set_hidden(True)
    for case in (8, 5):
        game.move("open", case=case)
    game.move("offer")
    window.set_hidden(False)
    expect(window.button("No deal")).to_be_enabled()
    expect_piece(window, "")


def test_the_grid_keeps_its_shape_from_the_pick_to_the_end(window, http):
    game = Player(http, DEAL, format="us")
    rows = "(cases) => cases.map((each) => cases.filter((other) => other.offsetTop < each.offsetTop).length)"
    window.join(game).case(1).click()
    expect(window.page.locator(".stand")).to_have_text("1")
    at_the_pick = window.page.locator(".case").evaluate_all(rows)
    game.game = game.read()
    game.finish()
    window.expect_proof()
    assert window.page.locator(".case").evaluate_all(rows) == at_the_pick


def test_a_room_in_which_everyone_has_dealt_says_so_and_plays_out_against_the_deal(staged, http):
    host = all_dealt(http)
    screen = staged().join(host)
    expect(screen.message).to_have_text("Everyone has dealt. Open 2 cases.")
    expect(screen.button("Finish now")).to_be_visible()
    host.move("open", cases=[9, 10])
    host.move("offer")  # The mean of 1, 100, 1,000, 10,000 and 100,000 is 22,220.
    expect(screen.page.locator(".against-deal")).to_have_text("$207,937 less than the deal of $230,157")
    host.settle()
    expect(screen.message).to_contain_text("Everyone has dealt. Open")
    expect_piece(screen, "")


def test_a_roll_is_told_once_the_cage_stops_and_a_chip_placed_meanwhile_stays(staged, http):
    host = Host(http, DICE, table="casino", balance=100, seed="demo")
    red, blue = host.join("<img src=x onerror=alert(1)>"), host.join("Blue")
    screen, phone = staged().join(host), staged(PHONE).join(host, "seat", red.token)
    red.answer("bets", bets=[{"amount": 30, "number": 4}, {"amount": 5, "kind": "big"}])
    blue.bet(20, 1)
    host.settle(client_seed="alice")
    for window in (screen, phone):
        expect(window.page.locator(".dice.rolling")).to_be_visible()
        expect(window.page.locator("body")).not_to_contain_text("$125")
        window.next_beat()
        expect(window.page.locator(".total")).to_have_text("Total 7")
    expect(phone.page.locator(".standing")).to_contain_text("$125")
    expect(phone.page.locator(".result")).to_have_text(["$30 on 4: won $30", "$5 on Big: lost"])
    expect(screen.page.locator(".paid li")).to_have_count(5)  # 1, 2, 4, Small and Field
    winner = screen.page.locator(".biggest-winner")
    expect(winner).to_have_text("<img src=x onerror=alert(1)> wins the most: $25")

    host.move("chips", seats=[{"number": 1, "amount": 500}])
    blue.bet(10, 6)
    host.settle(client_seed="alice")
    for window in (screen, phone):
        expect(window.page.locator(".dice.rolling")).to_be_visible()
    phone.press("Bet on 3")
    expect(phone.page.locator(".total")).to_have_text("Total 17")
    expect(phone.button("Take off")).to_have_text("Take off$10 on 3✕")
    screen.next_beat()
    expect(winner).to_have_text("Blue wins the most: $20")


def test_a_refusal_that_comes_during_a_roll_is_still_there_after_it(staged, http):
    host, held = Host(http, DICE), []
    phone = staged(PHONE).join(host, "seat", host.join("Red").token)
    phone.page.route("**/bets", lambda route: held.append(route))
    phone.press("Bet on 3")
    with phone.page.expect_request("**/bets"):
        phone.press("Bet $1")
    host.settle()
    expect(phone.page.locator(".dice.rolling")).to_be_visible()
    held[0].continue_()
    expect(phone.notice).to_contain_text("too late")
    phone.next_beat()
    expect(phone.page.locator(".total")).to_be_attached()
    expect(phone.notice).to_contain_text("too late")


def test_sitting_out_is_an_answer(new_window, http):
    host = Host(http, DICE, balance=100)
    phone = new_window(viewport=PHONE).join(host, "seat", host.join("Red").token)
    phone.press("Sit this one out")
    expect(phone.main).to_contain_text("You sit this roll out.")
    assert host.read()["prompt"]["answered"] == 1
    phone.press("20 a tap")
    phone.press("Bet on 2")
    expect(phone.button("Bet $20")).to_be_enabled()


def test_the_big_screen_names_the_bets_that_paid(window, http):
    host = Host(http, DICE, table="casino", draws="entered")
    host.join("Red")
    host.move("no-more-bets", prompt=1)
    host.move("settle", prompt=1, dice=[5, 5, 6])
    paid = window.join(host, "watch").page.get_by_role("list", name="The bets that paid")
    assert paid.get_by_role("listitem").first.aria_snapshot().count('img "5"') == 1
    expect(paid.get_by_role("listitem")).to_have_text(
        ["pays 2 to 1", "pays 1 to 1", "Bigpays 1 to 1", "Fieldpays 1 to 1"]
    )


def test_the_show_runs_by_itself(new_window, http):
    host = all_dealt(http)
    screen = new_window(staged=True, tempo=0.1).join(host, "watch")
    host.move("close")
    expect(screen.page.locator(".results:not(.staged) .winners")).to_have_text("Red")
