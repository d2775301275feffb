"""Moves and streams over a network that fails."""

from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.rooms import demo_room
from tests.support.window import LOST, PHONE


def test_player_banker_and_spectator_stay_in_step_across_a_restart(serve, new_window):
    server = serve()
    player = new_window(server).open("/#/host")
    player.page.locator("textarea").fill("Amount\tLabel\n$2,000\tA holiday\n\n5\n2,000\n2,000\tA car\n")
    player.press("Start the show")
    banker_link = player.shared_link("The banker")
    banker = new_window(server, PHONE).record().open(banker_link)
    spectator = new_window(server).open(player.shared_link("Spectators and the big screen"))
    player.press("Done")
    everyone = (player, banker, spectator)

    def all_see(text):
        for window in everyone:
            expect(window.message).to_contain_text(text)

    for window in everyone:
        expect(window.case(1)).to_be_visible()  # Each must see the commitment before the pick.
    player.choose_cases()
    for window in (player, spectator):
        expect(window.message).to_contain_text("The banker is thinking")
    expect(banker.message).to_contain_text("Make your offer")
    banker.press("Average banker")
    banker.press("Offer")
    all_see("The banker offers $")
    assert [window.button("No deal").count() for window in everyone] == [1, 0, 0]

    server.kill()
    for window in everyone:
        expect(window.page.get_by_role("alert")).to_have_text(LOST)
    banker.page.get_by_label("Offer", exact=True).fill("$1,234.50")
    banker.press("Correct it")
    banker.page.get_by_label("Offer", exact=True).fill("50")
    expect(banker.notice).to_have_text("Connection lost. Waiting to send: Offer $1,234.50")
    server.start()
    all_see("The banker offers $1,234.50.")
    expect(banker.button("Correct it to $50")).to_be_enabled()  # What was typed meanwhile is still there.
    player.press("Deal")
    player.press("Skip")
    player.press("Open case")
    all_see("case had")

    token = banker_link.rpartition("/")[2]
    for window in everyone:
        window.expect_proof()
        expect(window.page.get_by_role("alert")).to_be_empty()
    assert not any(token in url for url in [banker.page.url, *(each.url for each in banker.responses)])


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


def test_a_waiting_move_outlives_its_tab(window, http):
    player = demo_deal(http)
    player.move("offer")
    window.join(player).page.route("**/decision", lambda route: route.abort())
    window.press("Deal")
    expect(window.notice).to_have_text("Waiting to send: Deal")
    window.open().page.reload()
    window.page.unroute("**/decision")
    window.page.get_by_role("link", name="a move is waiting").click()
    expect(window.message).to_contain_text("Congratulations, you win $230,157")


def test_a_second_tab_replaces_the_move_that_waits_in_the_first(window, http):
    player = demo_deal(http)
    player.move("offer")
    window.join(player).page.route("**/decision", lambda route: route.abort())
    second = window.page.context.new_page()
    second.goto(window.page.url)
    expect(second.get_by_role("button", name="No deal")).to_be_enabled()
    window.press("Deal")
    second.wait_for_function("() => Object.values(localStorage).some((entry) => entry.includes('decision'))")
    second.get_by_role("button", name="No deal").click()
    expect(window.message).to_contain_text("Open")
    window.page.unroute("**/decision")
    expect(window.notice).to_be_empty()
    assert [offer["accepted"] for offer in player.read()["offers"]] == [False]


def test_a_move_that_waited_never_answers_a_later_question(window, http):
    room = demo_room(http, banker="human")
    room.move("offer", token=room.banker_token, amount=5000)
    window.join(room, "banker").page.route("**/offer", lambda route: route.abort())
    window.page.get_by_label("Offer", exact=True).fill("50")
    window.press("Correct it")
    room.settle()
    room.open_round()
    window.page.unroute("**/offer")
    expect(window.notice).to_have_text("The game changed first, so “Offer $50” was not played. Look again.")
    assert room.read()["phase"] == "offer"

    room.move("offer", token=room.banker_token, amount=7)
    expect(window.notice).to_be_empty()


def test_a_network_that_goes_silent_is_noticed_once_a_heartbeat_is_missed(serve, new_window):
    server = serve()
    window = new_window(server)
    window.page.clock.install()
    with window.page.expect_response("**/stream"):
        window.join(Player(server.http, DEAL), "watch")
    with server.frozen():
        window.page.clock.run_for(8_000)
        window.page.clock.pause_at(window.page.evaluate("Date.now()") / 1000 + 1)
        expect(window.notice).to_have_text(LOST)
    window.page.clock.resume()
    expect(window.notice).to_be_empty()


def test_a_locked_screen_gives_up_its_stream_and_catches_up_on_waking(window, http):
    room = demo_room(http)
    window.join(room, "seat", room.join("Table 1").token)
    expect(window.message).to_contain_text("about to make an offer")
    with window.page.expect_event("requestfailed", lambda request: request.url.endswith("/stream")):
        window.set_hidden(True)
    room.move("offer")
    window.set_hidden(False)
    expect(window.button("Deal")).to_be_enabled()


def test_a_late_spectator_claims_consistency_only_and_hears_of_a_deletion(new_window, http):
    finished, deleted = demo_deal(http), demo_deal(http)
    finished.finish()
    new_window().join(finished, "watch").expect_proof("consistency only")

    window = new_window().join(deleted, "watch")
    expect(window.message).to_contain_text("The banker is calling")
    deleted.delete()
    expect(window.page.get_by_role("alert")).to_have_text("This game has been deleted.")
