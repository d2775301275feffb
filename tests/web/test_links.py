"""Links, whole and cut short, and finding a game again."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.rooms import Host


@pytest.mark.parametrize("make", [Player, Host])
def test_a_bankers_link_that_is_cut_short_says_so_and_never_replaces_a_good_one(window, http, make):
    made = make(http, DEAL, banker="human")
    for token in (made.banker_token[:-5], made.token, "/"):
        window.join(made, "banker", token)
        expect(window.page.locator("body > .warning")).to_contain_text("not the whole of the banker's link")
    for token in (made.banker_token, made.banker_token[:-5]):
        window.join(made, "banker", token)
        expect(window.page.locator(".role")).to_have_text("Banker")
        assert window.page.url.endswith("/banker")


def test_the_links_and_the_memory_of_the_first_release_still_work(window, http):
    player = demo_deal(http)
    game, id = player.game, player.game["id"]
    stored = {"player": player.token, "createdHere": True, "kind": "deal-or-no-deal", "id": id}
    stored |= {"name": "ten-case", "commitment": game["fairness"]["commitment"], "seeds": {"1": "alice"}}
    stored |= {"updatedAt": game["updated_at"], "over": False}
    key = f"dealordice {window.url} {id}"
    window.open().page.evaluate("(item) => localStorage.setItem(...item)", [key, json.dumps(stored)])
    window.page.reload()
    expect(window.page.get_by_role("link", name="Ten case")).to_be_visible()
    window.open(f"/#/deal-or-no-deal/{id}").press("Answer the banker")
    window.open(f"/#/deal-or-no-deal/{id}/player").press("Deal")
    window.expect_proof()
    expect(window.open(f"/#/deal-or-no-deal/{id}/watch").page.locator(".role")).to_have_text("Watching")
    expect(window.open("/#/deal-or-no-deal/cutshort").main).to_contain_text("its link is cut short")


def test_the_lobby_lists_every_game_that_this_browser_has_a_part_in(window, http):
    window.join(demo_deal(http, title="The real one"))
    for _ in range(4):
        window.join(Player(http, DICE))
    window.press("Cash out")
    window.expect_proof()
    window.join(Player(http, DEAL, banker="human", player="Table 2"), "banker")
    window.join(Player(http, DICE, title="Only watched"), "watch")

    page = window.open().page
    page.get_by_text("2 more").click()
    cards = page.locator(".recent .card")
    playing = ["ClassicPlayer · $10 after roll 0"] * 3
    expect(cards).to_contain_text(["Table 2Banker · round 1 of 4", *playing, "The real one", "finished"])
    expect(cards).to_have_count(6)
    page.get_by_role("link", name="The real one").click()
    expect(window.button("Answer the banker")).to_be_enabled()
