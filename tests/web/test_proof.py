import copy
import hashlib

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player


def test_sha256_agrees_with_hashlib_at_every_padding(window):
    script = """async () => {
        const { sha256 } = await import("./assets/proof/sha256.js");
        const bytes = Uint8Array.from({ length: 200 }, (_, i) => i + 50);
        return Array.from(bytes, (_, size) => [...sha256(bytes.slice(0, size))]);
    }"""
    digests = [bytes(digest) for digest in window.open().page.evaluate(script)]
    assert digests == [hashlib.sha256(bytes(range(50, 50 + size))).digest() for size in range(200)]


def test_the_browser_catches_each_way_of_cheating(window, http):
    window.open().main.wait_for()
    deal, dice = Player(http, DEAL, format="us"), Player(http, DICE)
    deal.move("pick", case=1, client_seed="é")
    dice.move("bets", amount=1, number=1, client_seed="mine")

    def fault(player, cheat=lambda game, events, saved: None):
        player.finish()
        game, events = copy.deepcopy(player.read("transcript")).values()
        saved = {"commitment": game["fairness"]["commitment"], "seeds": {1: events[0]["client_seed"]}}
        cheat(game, events, saved)
        return window.fault_in_draws(game, events, saved)

    assert fault(deal) is fault(dice) is None
    assert "Case 26" in fault(deal, lambda game, *_: game["cases"][25].update(amount=7))
    assert "committed" in fault(deal, lambda game, *_: game["fairness"].update(server_seed="another"))
    assert "committed" in fault(dice, lambda _, __, saved: saved.update(commitment="0" * 64))
    assert "Roll 1" in fault(
        dice, lambda _, events, __: events[0].update(dice=[7 - die for die in events[0]["dice"]])
    )
    assert "seed that this browser sent" in fault(dice, lambda _, __, saved: saved.update(seeds={1: "other"}))
    assert "was shown" in fault(deal, lambda _, __, saved: saved.update(cases={2: 7}))


def test_a_commitment_that_changes_during_the_game_is_shown_up(window):
    page = window.open().page
    window.press("Classic")
    page.wait_for_selector(".casino")
    page.evaluate("""() => {
        const key = Object.keys(localStorage).find((key) => localStorage[key].includes("commitment"));
        localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), commitment: "0".repeat(64) });
    }""")
    window.press("Cash out")
    window.expect_proof("This game fails the check")
    expect(page.locator(".proof .answer")).to_have_text("No, the draws cannot be trusted.")


@pytest.mark.parametrize("kind", [DEAL, DICE])
def test_the_answer_comes_first_and_is_in_view_on_a_small_phone(new_window, http, kind):
    window = new_window(viewport={"width": 320, "height": 568})
    player = Player(http, kind)
    window.join(player)
    player.finish()
    answer = window.page.locator(".proof .answer")
    expect(answer).to_have_text("Yes, the draws were fair.")
    expect(answer).to_be_in_viewport(ratio=0.99)
    expect(window.page.get_by_text("follows from the commitment")).to_be_hidden()


def test_a_browser_that_missed_the_start_qualifies_its_answer(window, http):
    player = Player(http, DEAL)
    player.finish()
    window.join(player, "watch")
    expect(window.page.locator(".proof .answer")).to_contain_text("as far as this browser can tell")


def test_entered_draws_neither_pass_nor_fail(window, http):
    player = Player(http, DICE, draws="entered")
    player.move("rolls", bets=[{"amount": 1, "number": 2}], dice=[2, 3, 4])
    player.move("quit")
    window.join(player).expect_proof("Nothing proves these draws.")
    expect(window.page.locator(".proof[data-passed]")).to_have_count(0)


def test_dice_that_were_shown_are_held_against_the_transcript(window, http):
    player = Player(http, DICE, seed="demo")

    def show_other_dice(route):
        request = route.request
        game = http.post(f"{player.path}/rolls", content=request.post_data, headers=request.headers).json()
        game["last_roll"]["dice"] = [6, 6, 6]
        route.fulfill(json=game)

    window.page.route("**/stream", lambda route: route.abort())
    window.page.route("**/rolls", show_other_dice)
    window.join(player).press("Bet on 1")
    window.press("Roll for")
    expect(window.page.locator(".total")).to_have_text("Total 18")
    window.press("Cash out")
    window.expect_proof("Roll 1 is not the one that this browser was shown")
