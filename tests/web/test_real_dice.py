"""Tables whose dice are entered, in a lone game and in a hall."""

from playwright.sync_api import expect

from tests.support.playing import DICE, Player
from tests.support.real_draws import tap_faces
from tests.support.rooms import Host
from tests.support.window import PHONE


def test_a_lone_roll_is_made_only_once_its_dice_are_confirmed(window, http):
    dice = Player(http, DICE, draws="entered")
    window.join(dice).press("Bet on 2")
    window.press("Roll for $1")
    tap_faces(window, 2, 2)
    expect(window.button("Tap a face in each row")).to_be_disabled()
    window.press("Cancel")
    window.press("Roll for $1")
    tap_faces(window, 6, 2, 5)
    tap_faces(window, 2)
    assert dice.read()["rolls"] == 0
    window.press("Confirm 2, 2, 5")
    expect(window.message).to_contain_text("You win $2. You have $12")


def test_a_hall_plays_real_dice_with_a_rebuy(new_window, http):
    host = Host(http, DICE, draws="entered")
    red = host.join("Red")
    screen, phone = new_window().join(host), new_window(viewport=PHONE).join(host, "seat", red.token)

    def roll(stake, *dice):
        phone.page.get_by_label("Chip").fill(str(stake))
        phone.press("Bet on 4")
        phone.press(f"Bet ${stake}")
        expect(screen.page.locator(".tally")).to_contain_text("1 of 1")
        screen.press("No more bets")
        expect(phone.message).to_have_text("No more bets. The dice are rolling.")
        expect(phone.page.locator(".placed")).to_have_text(f"${stake} on 4")
        expect(phone.button("Bet on 4")).to_be_disabled()
        expect(screen.page.locator(".tally")).to_have_text("Betting has closed")
        screen.press("Enter the dice")
        tap_faces(screen, *dice)
        screen.press("Confirm")

    roll(10, 1, 2, 3)
    expect(phone.message).to_contain_text("You are out of money.")
    host.move("chips", seats=[{"number": 1, "amount": 5}])
    expect(phone.message).to_contain_text("The host gave you $5.")
    roll(5, 4, 4, 1)
    expect(phone.message).to_contain_text("You win $10. You have $15.")


def test_a_countdown_ends_the_betting_and_unsent_chips_are_told_of(new_window, http):
    host = Host(http, DICE, draws="entered")
    red = host.join("Red")
    red.bet(3, 6)
    screen, phone = new_window().join(host), new_window(viewport=PHONE).join(host, "seat", red.token)
    expect(phone.page.locator(".placed")).to_contain_text("$3 on 6")
    phone.press("Bet on 1")
    screen.page.evaluate(
        "localStorage.setItem(`dealordice ${location.origin} settings`, JSON.stringify({ countdown: 5 }))"
    )
    screen.press("Count down")
    expect(phone.message).to_contain_text("Your last change was not sent in time.")
    expect(phone.page.locator(".placed")).to_have_text("$3 on 6")
    expect(phone.page.locator(".receipt")).to_have_text("Betting has closed. Your bet of $3 is in.")
    expect(screen.button("Count down")).to_have_count(0)
    screen.press("Enter the dice")
    tap_faces(screen, 6, 1, 1)
    screen.press("Confirm")
    expect(phone.message).to_contain_text("Your change was not sent, so your earlier bet stood. You win $3.")
