"""Headlines, the odds and reviews are written by the page, for whoever reads them."""

import re

from playwright.sync_api import expect

from tests.support.playing import DEAL, Player

YOU = re.compile(r"\byour?\b", re.IGNORECASE)


def even_chance_of_100(http, offer):
    """With the mean, 25, as wealth, a cautious player values it at the root of 25 x 125, less 25: 30.90."""
    player = Player(http, DEAL, prizes=[0, 0, 0, 100], rounds=[2], banker="human", seed="demo", swap=True)
    player.move("pick", case=1)
    player.move("open", cases=[3, 4])  # "demo" puts the 100 in case 2.
    player.move("offer", token=player.banker_token, amount=offer)
    return player


def test_a_review_says_what_was_risked_and_keeps_the_numbers_a_press_away(window, new_window, http):
    player = even_chance_of_100(http, offer=40)
    window.join(player).press("No deal")
    window.press("Keep")
    review = window.page.locator(".review")
    expect(review.locator(".summary")).to_have_text("You took your chances.")
    expect(review.locator("li")).to_have_text(
        [
            "Round 1: turned down a sure $40 for a shot at $100, and risked ending with $0. "
            "The deal was the better choice, by $9.10.",
            "The last two cases: kept the case. That is pure luck: the odds were the same either way.",
        ]
    )
    worth = review.get_by_text("Playing on was worth $30.90.")
    expect(worth).to_be_hidden()
    review.get_by_text("The numbers").click()
    expect(worth).to_be_visible()

    spectator = new_window().join(player, "watch")
    expect(spectator.main).to_contain_text("The player took their chances.")
    assert not YOU.search(spectator.main.inner_text())


def test_following_the_advice_costs_nothing_even_after_a_reload(window, http):
    page = window.join(even_chance_of_100(http, offer=40)).page
    window.press("Odds")
    page.get_by_label("Attitude to risk").select_option(label="Plays the averages")
    expect(page.locator(".advice")).to_have_text("Advice: no deal")
    page.reload()
    window.press("No deal")
    window.press("Swap")
    expect(page.locator(".review")).to_contain_text("Your choices cost you nothing.")

    window.press("Odds")
    page.get_by_label("Attitude to risk").select_option(label="A little cautious")
    expect(page.locator(".review")).to_contain_text("your choices cost you $9.10")


def test_the_odds_give_the_next_offer_and_the_headline_follows_a_game_that_plays_out(window, http):
    prizes = [0, 0, 0, 120]
    player = Player(http, DEAL, prizes=prizes, rounds=[1, 1], banker="average", seed="demo", play_out=True)
    player.move("pick", case=1)
    player.move("open", case=3)
    player.move("offer")
    window.join(player).press("Odds")
    # Of 0, 0 and 120, one goes. Two times in three that leaves a mean of 60, and otherwise of 0.
    figures = window.page.locator(".odds dl")
    expect(figures).to_contain_text("Next offer$0 to $60Chance the next offer is higher67%")
    expect(figures).not_to_contain_text("Forecast")

    window.press("Deal")
    expect(window.message).to_have_text("Deal, at $40! Now for what might have been. Open 1 case.")
    window.case(4).click()
    expect(window.message).to_contain_text("Case 4 had $0. The banker is calling with what the offer would")
    window.press("Answer the banker")
    expect(window.page.locator(".later-offers")).to_contain_text("$60$20 more than the deal of $40")
    expect(window.page.locator(".review .summary")).to_have_text("You took a good offer.")


def test_the_odds_of_a_television_format_have_a_forecast(window, http):
    player = Player(http, DEAL, format="uk")
    player.move("pick", case=1)
    player.open_round()
    forecast = player.read("analysis?advice=false")["forecast"]
    window.join(player).press("Odds")
    expect(window.page.locator(".odds dl")).to_contain_text(f"Forecast of the offer on TV£{int(forecast):,}")
