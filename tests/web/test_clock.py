"""Rooms whose time the server keeps: Count down, and a bot's autopilot, chips and deadlines."""

import copy
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE
from tests.support.rooms import Host
from tests.support.window import PHONE

pytestmark = pytest.mark.slow  # Each starts a server of its own.

SIX_CASES = {"prizes": [1, 10, 100, 1000, 5000, 10000], "rounds": [2, 2]}
COUNTING = re.compile(r"^\d+ s$")


@pytest.fixture
def server(serve, clock):
    """Its clock starts at the real time, which is what a page counts down by."""
    clock.set(datetime.now(UTC))
    return serve(**clock.server_options)


@pytest.fixture
def look(request):
    """Checks how each window lies on its screen. `--screenshots FOLDER` saves them."""
    find_faults = Path(__file__).with_name("layout.js").read_text()

    def check(name, *windows):
        for number, window in enumerate(windows):
            if folder := request.config.getoption("--screenshots"):
                window.page.screenshot(path=f"{folder}/clock-{name}-{number}.png")
            assert window.page.evaluate(find_faults) == []

    return check


def timer(window):
    return window.page.get_by_role("timer")


def step(host, clock):
    """Lets the clock make its next move."""
    room = host.read()
    return host.at(clock, room["prompt"]["closes_at"] if room["prompt"] else room["autopilot"]["next_at"])


def test_a_countdown_can_be_stopped_from_another_device_and_settles_with_no_host(server, clock, new_window):
    host = Host(server.http, DICE)
    phone = new_window(server, PHONE)
    phone.page.clock.set_system_time(0)  # Its own clock is years out.
    phone.join(host, "seat", host.join("Table 1").token)
    laptop, tablet = (new_window(server).join(host) for _ in range(2))
    clock.advance(600)  # So that the time cannot run out on a busy machine.
    laptop.press("Count down 20")
    expect(timer(phone)).to_have_text(re.compile(r"^[456]\d\d s$"))
    tablet.press("Stop the clock")
    expect(timer(phone)).to_be_empty()
    clock.advance(21)

    laptop.press("Count down 20")
    expect(timer(phone)).to_have_text(COUNTING)
    assert host.read()["rolls"] == 0
    laptop.page.close()
    tablet.page.close()
    assert step(host, clock)["rolls"] == 1
    expect(timer(phone)).to_be_empty()


def test_a_countdown_that_only_announces_shows_and_the_page_does_not_settle_it(server, clock, new_window):
    host = Host(server.http, DICE)
    screen = new_window(server).record().join(host)
    host.move("countdown", prompt=1, seconds=600)
    expect(timer(screen)).to_have_text(COUNTING)
    clock.set(datetime.now(UTC) - timedelta(seconds=10))
    host.move("countdown", prompt=1, seconds=10)
    expect(timer(screen)).to_have_text("Time is up")
    screen.press("Stop the clock")
    expect(timer(screen)).to_be_empty()
    assert (screen.changes(), host.read()["rolls"]) == ([("countdown", 200)], 0)


def test_a_countdown_that_runs_again_after_a_restart_shows_its_new_time(server, clock, new_window):
    clock.advance(-1000)
    host = Host(server.http, DICE)
    host.move("countdown", prompt=1, seconds=600, settle=True)
    screen = new_window(server).join(host)
    expect(timer(screen)).to_have_text("Time is up")
    server.kill()
    clock.set(datetime.now(UTC))
    server.start()
    expect(timer(screen)).to_have_text(re.compile(r"^(5\d\d|60\d) s$"))
    expect(screen.button("Stop the clock")).to_be_enabled()
    assert step(host, clock)["rolls"] == 1


@pytest.mark.parametrize(("label", "seconds"), [("Count down", None), ("Stop the clock", 600)])
def test_a_press_that_cannot_be_sent_is_not_kept(server, new_window, look, label, seconds):
    host, asked = Host(server.http, DICE), []
    before = host.move("countdown", prompt=1, seconds=seconds, settle=True)["prompt"]
    screen = new_window(server, PHONE).join(host)
    screen.page.route("**/countdown", lambda route: (asked.append(route), route.abort()))
    screen.press(label)
    expect(screen.notice).to_contain_text("was not confirmed, and will not be sent again")
    look("notice", screen)
    screen.go_offline()
    screen.press(label)
    expect(screen.notice).to_contain_text("was not done")
    screen.go_online()
    screen.page.reload()
    expect(screen.button(label)).to_be_enabled()
    assert (len(asked), host.read()["prompt"]) == (1, before)


def test_the_dice_on_autopilot_with_chips_and_a_deadline(server, clock, new_window, look):
    host = Host(server.http, DICE, seed="demo", balance=100, ends_at=clock.after(3600))
    red, blue = host.join("Red"), host.join("Blue")
    screen = new_window(server).join(host)
    phone = new_window(server, PHONE).join(host, "seat", red.token)
    host.settle(client_seed="alice")  # The clock keeps this seed, which next rolls 6 5 6 and 6 4 6.
    host.move("autopilot", on=True)
    red.bet(100, 1)
    blue.bet(10, 6)
    assert step(host, clock)["last_roll"]["dice"] == [6, 5, 6]
    expect(phone.message).to_have_text("You lose $100. You are out of money. Watch the big screen.")
    look("broke", phone)

    host.move("chips", seats=[{"number": 1, "amount": 50}])
    expect(phone.message).to_have_text("The host gave you $50. You have $50. Place your bets.")
    phone.press("Bet on 6")
    phone.press("Bet $10")
    expect(phone.main).to_contain_text("Your bet is in")
    host.move("chips", seats=[{"number": 1, "amount": -5}])
    expect(phone.message).to_contain_text("which cancelled your bet of $10. You have $45.")
    expect(phone.main).to_contain_text("With no bet, you sit this roll out.")
    look("voided", screen, phone)

    phone.press("Bet on 6")
    phone.press("Bet $10")
    expect(phone.main).to_contain_text("Your bet is in")
    step(host, clock)
    expect(phone.message).to_have_text("You win $20. You have $65. Place your bets.")
    phone.press("Bet on 6")
    phone.press("Bet $10")
    expect(phone.main).to_contain_text("Your bet is in")
    host.at(clock, host.room["ends_at"])
    expect(phone.main).to_contain_text("Your last bet was not played.")
    expect(screen.page.get_by_text("$45 added by the host")).to_be_visible()
    for window in (screen, phone):
        window.expect_proof("every draw follows from the commitment")
        window.expect_proof("The server made 2 rolls with no fresh seed from the host")
    look("dice-end", screen, phone)

    transcript = host.read("transcript")
    hosts_roll = next(event for event in transcript["events"] if event["type"] == "settle")
    hosts_roll["by"] = "clock"
    fault = screen.fault_in_draws(transcript["room"], transcript["events"], {})
    assert fault == "The server made roll 1 with a seed that the host did not send."


@pytest.mark.parametrize(
    ("seed", "caveat"),
    [({}, "The host gave no seed"), ({"client_seed": "é"}, "Unless the pick's seed was a fresh one")],
)
def test_the_cases_on_autopilot_are_held_to_the_seeds_order(server, clock, new_window, look, seed, caveat):
    host = Host(server.http, DEAL, **SIX_CASES)
    screen = new_window(server).join(host, "watch")
    phone = new_window(server, PHONE).join(host, "seat", host.join("Red").token)
    host.move("autopilot", on=True, answer_seconds=600, **seed)
    room = step(host, clock)
    host.move("open", case=next(case["number"] for case in room["cases"] if case["state"] == "closed"))
    step(host, clock)
    step(host, clock)
    expect(timer(phone)).to_have_text(COUNTING)
    look("offer", screen, phone)
    phone.press("Deal")
    expect(phone.main).to_contain_text("Sent: Deal")
    while not step(host, clock)["prompt"] or host.room["prompt"]["expected"]:
        pass
    expect(screen.message).to_contain_text("Everyone has dealt")
    look("dealt", screen, phone)
    while step(host, clock)["phase"] != "finished":
        pass
    for window in (screen, phone):
        window.expect_proof("every draw follows from the commitment")
        window.expect_proof(caveat)
    look("cases-end", screen, phone)

    transcript = host.read("transcript")
    events = copy.deepcopy(transcript["events"])
    pick = next(event for event in events if event["type"] == "pick")
    pick["case"] = pick["case"] % 6 + 1
    assert "The server chose case" in screen.fault_in_draws(transcript["room"], events, {})

    first, second = [event for event in transcript["events"] if event["type"] == "open"][-2:]
    first["cases"], second["cases"] = second["cases"], first["cases"]
    screen.page.route("**/transcript", lambda route: route.fulfill(json=transcript))
    screen.page.reload()
    screen.expect_proof(f"fails the check. The server chose case {first['cases'][0]['number']}, where")


def test_a_deadline_ends_the_cases_in_the_middle_of_an_offer(server, clock, new_window, look):
    host = Host(server.http, DEAL, **SIX_CASES, ends_at=clock.after(3600))
    screen = new_window(server).join(host)
    phone = new_window(server, PHONE).join(host, "seat", host.join("Red").token)
    host.move("pick", case=1, client_seed="fresh")
    host.open_round()
    host.move("offer")
    expect(phone.button("Deal")).to_be_visible()
    host.at(clock, host.room["ends_at"])
    for window in (screen, phone):
        window.expect_proof()
        expect(window.page.locator(".proof")).not_to_contain_text("The server")
    look("deadline", screen, phone)


def test_a_phone_does_not_fetch_a_long_evenings_transcript_unasked(server, new_window):
    host = Host(server.http, DICE)
    seats = [host.join(f"Table {number}") for number in range(100)]
    for _ in range(51):
        host.settle()
    host.move("close")
    phone = new_window(server, PHONE).record().join(host, "seat", seats[0].token)
    expect(phone.button("Check the draws")).to_be_visible()
    assert not [each for each in phone.responses if each.url.endswith("/transcript")]
    phone.press("Check the draws")
    phone.expect_proof("The draws agree with the seeds")
