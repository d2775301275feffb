from playwright.sync_api import expect

from tests.support.playing import DICE, Player, demo_deal
from tests.support.window import PHONE

LOST = "Connection lost. Reconnecting…"


def test_player_banker_and_spectator_stay_in_step_across_a_restart(serve, new_window):
    server = serve()
    player = new_window(server).open("/#/host")
    player.page.locator("textarea").fill("Amount\tLabel\n$1,000\tA holiday\n\n5\n20\n0\tA spoon\n")
    player.press("Start the show")
    banker_link = player.page.get_by_role("textbox", name="The banker").input_value()
    banker = new_window(server, PHONE).open(banker_link)
    spectator = new_window(server).open(player.page.get_by_role("textbox", name="Spectators").input_value())
    player.press("Done")
    everyone = (player, banker, spectator)

    def all_see(text):
        for window in everyone:
            expect(window.message).to_contain_text(text)

    player.choose_cases()
    all_see("The banker is thinking")
    banker.press("average")
    banker.press("Make the offer")
    all_see("The banker offers $")
    assert [window.button("No deal").count() for window in everyone] == [1, 0, 0]

    server.kill()
    for window in everyone:
        expect(window.page.get_by_role("alert")).to_have_text(LOST)
    banker.page.get_by_label("Offer", exact=True).fill("$1,234.50")
    banker.press("Correct the offer")
    server.start()
    all_see("The banker offers $1,234.50.")
    player.press("Deal")
    all_see("$1,234.50, and it does not get bigger")

    token = banker_link.rpartition("/")[2]
    for window in everyone:
        window.expect_proof()
        expect(window.page.get_by_role("alert")).to_be_empty()
        assert not any(
            token in url for url in [window.page.url, *(request.url for request in window.requests)]
        )
        window.allow_failed_requests()


def test_a_move_whose_answer_is_lost_is_retried_with_its_key_and_made_once(window, http):
    player = Player(http, DICE, balance=100)
    page, sent = window.join(player).page, []

    def lose_the_first_answer(route):
        request = route.request
        sent.append((request.headers["idempotency-key"], request.post_data))
        if len(sent) > 1:
            return route.continue_()
        http.post(
            f"{player.path}/rolls", content=request.post_data, headers=request.headers
        ).raise_for_status()
        return route.abort()

    page.route("**/rolls", lose_the_first_answer)
    window.press("Bet on 2")
    with page.expect_response("**/rolls") as retry:
        window.press("Roll for")
    assert retry.value.headers["idempotent-replayed"] == "true"
    assert sent[0] == sent[1]
    assert player.read()["rolls"] == 1
    window.allow_failed_requests()


def test_a_reload_resumes_the_game_and_the_lobby_offers_it(window):
    page = window.open().page
    window.press("Ten case")
    window.choose_cases()
    page.reload()
    window.press("Answer the banker")
    window.open().page.get_by_role("link", name="Ten case").click()
    window.press("Deal")
    window.expect_proof()


def test_a_late_spectator_claims_consistency_only_and_hears_of_a_deletion(new_window, http):
    finished, deleted = demo_deal(http), demo_deal(http)
    finished.finish()
    new_window().join(finished, "watch").expect_proof("consistency only")

    window = new_window().join(deleted, "watch")
    expect(window.message).to_contain_text("The banker is calling")
    deleted.delete()
    expect(window.page.get_by_role("alert")).to_have_text("This game has been deleted.")
