"""Every button that moves, double-clicked and offline: exactly the move that was meant is made."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player
from tests.support.rooms import Host
from tests.support.window import PHONE

FOUR_CASES = {"prizes": [1, 2, 3, 4], "rounds": [1, 1], "swap": True}
REPEATS_MS = (50, 150, 300)


class Hand:
    """Presses a control in its own careless way, and checks what the server was then asked."""

    def __init__(self, window, *, offline):
        self.window, self.page, self._offline, self._meant = window, window.page, offline, []
        self._devtools = self.page.context.new_cdp_session(self.page)

    def press(self, control, *meant, creates=False):
        control = self.window.button(control).last if isinstance(control, str) else control
        control.click(trial=True)
        if not self._offline:
            self._click_again_and_again(control)
        elif meant:
            self._press_offline(control, creates)
        else:
            control.click()
        self._meant += meant
        while len(self.window.changes()) < len(self._meant):
            self.page.wait_for_event("response")
        self.check()

    def check(self):
        assert [word for word, _ in self.window.changes()] == self._meant
        assert all(status < 300 for _, status in self.window.changes())

    def _click_again_and_again(self, control):
        """Each click carries its own time, as a real one does, so a busy machine cannot stretch the gap."""
        box, start = control.bounding_box(), time.time()
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        for count, when in enumerate((start + gap / 1000 for gap in (0, *REPEATS_MS)), 1):
            time.sleep(max(0, when - time.time()))
            for type in ("mousePressed", "mouseReleased"):
                click = {**place, "type": type, "clickCount": count, "timestamp": when}
                self._devtools.send("Input.dispatchMouseEvent", click)

    def _press_offline(self, control, creates):
        self.page.context.set_offline(True)
        control.click()
        if creates:  # Sending it again might make two, so it does not wait.
            expect(self.page.get_by_text("cannot be reached").or_(self.window.notice).last).to_be_visible()
            self.page.context.set_offline(False)
            control.click()
            return
        expect(self.window.notice).to_contain_text("Connection lost. Waiting to send: ")
        self.page.locator("[data-move]").evaluate_all("controls => controls.forEach((each) => each.click())")
        self.page.context.set_offline(False)
        expect(self.window.notice).not_to_contain_text("Connection lost")


@pytest.fixture(params=["double-clicks", "offline"])
def hand(request, new_window):
    offline = request.param == "offline"
    hand = Hand(new_window(viewport=PHONE, human=not offline).record(), offline=offline)
    yield hand
    hand.page.wait_for_timeout(100)
    hand.check()


def case(hand, number):
    return hand.page.locator(".case").nth(number - 1)


def test_a_lone_player_and_a_banker(hand, http):
    deal = Player(http, DEAL, **FOUR_CASES)
    hand.window.join(deal)
    hand.press(case(hand, 1), "pick")
    for number in (2, 3):
        hand.press(case(hand, number), "open")
        hand.press("Answer the banker", "offer")
        hand.press("No deal", "decision")
    hand.press("Keep", "swap")
    assert (deal.read()["result"]["outcome"], deal.read()["held_case"]) == ("no_deal", 1)

    deal = Player(http, DEAL, banker="human", **FOUR_CASES)
    deal.move("pick", case=1)
    deal.open_round()
    hand.window.join(deal, "banker")
    hand.page.get_by_label("Offer", exact=True).fill("5000")
    hand.press("Offer $5,000")  # It is more than any prize, so it asks.
    hand.press("Offer it anyway", "offer")
    hand.page.get_by_label("Offer", exact=True).fill("0,50")
    hand.press("Correct it to $0.50", "offer")
    hand.window.join(deal)
    hand.press("Deal", "decision")
    expect(hand.window.message).to_contain_text("$0.50")

    hand.window.open("/#/host/together").page.locator("[name=format]").select_option("uk")
    hand.press("Open the room", "rooms", creates=True)
    hand.window.open()
    hand.press("Classic", "games", creates=True)
    hand.window.press("Bet on 4")
    hand.press("Roll for $1", "rolls")
    hand.press("Same again")
    expect(hand.window.button("Roll for $1")).to_be_enabled()
    hand.press("Cash out", "quit")
    hand.press("Play again", "games", creates=True)


def test_a_host(hand, http):
    host = Host(http, DEAL, **FOUR_CASES)
    host.join("Table 1")
    hand.window.join(host)
    hand.press("Start")
    hand.press(case(hand, 1), "pick")
    hand.press(case(hand, 2), "open")
    hand.press("Answer the banker", "offer")
    hand.press("Count down", "countdown")
    hand.press("Stop the clock", "countdown")
    hand.press("Reveal answers")  # Nobody has answered, so it asks.
    hand.press("Go on anyway", "settle")
    hand.press("Manage")
    hand.press("Lock", "lock")
    hand.press("New link")
    hand.press("Make a new link", "token")
    hand.press(hand.window.button("Done", hand.page.get_by_role("dialog", name="Their link")))
    hand.press("Remove")
    hand.press(hand.page.get_by_role("button", name="Remove", exact=True).last, "seats")
    hand.press("Finish now")
    hand.press("Finish and show the results", "close")
    hand.press("Rematch", "rematch")
    assert [host.read()[name] for name in ("seats", "locked", "round")] == [0, True, 2]

    hand.window.join(Host(http, DICE))
    hand.press("Roll the dice", "settle")

    host = Host(http, DICE, mode="apart")
    host.join("Table 1")
    hand.window.join(host).press("Add players")
    hand.page.get_by_label("Add a player").fill("Table 2")
    hand.press(hand.window.button("Add", hand.window.dialog), "seats")
    hand.press("Done")
    hand.press("First contestant", "feature")
    hand.press("Play for them")
    hand.press(hand.window.button("Play for them", hand.window.dialog), "token", "games")
    expect(hand.window.message).to_contain_text("You have $10")
    hand.press("Next contestant")  # The first has not finished, so it asks.
    hand.press("Call Table 2", "feature", "games")
    assert host.read()["featured_seat"] == 2
    hand.window.press("Manage")
    hand.press(hand.window.button("Call up").first, "feature")
    hand.window.press("Manage")
    hand.press("Show the code", "feature")
    host.move("close")
    hand.window.press("Manage")
    hand.press("Delete the room")
    hand.press("Delete for good", "rooms")


def test_a_phone(hand, http):
    host = Host(http, DEAL, prizes=[1, 2, 3], swap=True)
    hand.window.join(host, "seat").page.get_by_label("Your name").fill("Table 1")
    hand.press("Join", "seats")
    host.move("pick", case=1)
    host.open_round()
    host.move("offer")
    hand.press("No deal", "decision")
    host.settle()
    hand.press("Swap", "swap")
    assert (host.settle()["swaps"], host.room["offers"][0]["no_deals"]) == (1, 1)

    host = Host(http, DICE)
    seat = host.join("Table 1")
    hand.window.join(host, "seat", seat.token).press("Bet on 4")
    hand.press("Bet $1", "bets")
    assert seat.read()["answer"]["bets"] == [{"amount": 1, "kind": "number", "number": 4}]
    hand.window.press("Take off")
    expect(hand.window.main).to_contain_text("Your bet of $1 still stands")
    hand.press("Sit this one out", "bets")

    host = Host(http, DEAL, mode="apart")
    hand.window.join(host, "seat", host.join("Table 1").token)
    hand.press("Start my game", "games")
    expect(hand.window.message).to_contain_text("Pick a case")


def test_the_rarer_buttons(hand, http):
    host = Host(http, DEAL, banker="human", **FOUR_CASES)
    host.move("pick", case=1)
    host.open_round()
    hand.window.join(host, "banker").page.get_by_label("Offer", exact=True).fill("1")
    hand.press("Offer $1", "offer")

    host = Host(http, DICE, mode="apart")
    first, _ = host.join("Table 1"), host.join("Table 2")
    host.move("feature", number=2)
    host.move("lock", locked=True)
    hand.window.join(host, "seat", first.token)
    hand.press("Play now instead", "games")
    hand.window.join(host).press("Manage")
    hand.press("Unlock", "lock")
    hand.page.get_by_label("Add a player").fill("Table 3")
    hand.press(hand.window.button("Add", hand.window.dialog), "seats")
    expect(hand.window.row("Table 3")).to_be_visible()
    hand.window.press("Done")
    host.move("feature", number=3)
    hand.press("Start their game", "games")

    hand.window.open("/#/host").page.locator("[name=format]").select_option("uk")
    hand.press("Start the show", "games", creates=True)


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

    devtools, start = window.page.context.new_cdp_session(window.page), time.time()
    for when in (start + gap / 1000 for gap in (0, *REPEATS_MS)):
        time.sleep(max(0, when - time.time()))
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
