"""A browser and the server, with a proxy between them or with too many others."""

import re

from playwright.sync_api import expect

from tests.support.nginx import behind_nginx
from tests.support.playing import DICE, Player, watching
from tests.support.processes import eventually


def test_the_api_the_page_and_the_docs_work_through_nginx_under_a_sub_path(
    program, serve, new_window, tmp_path
):
    server = serve(root_path="games/")
    with behind_nginx(program("nginx", "/usr/sbin/nginx"), tmp_path, server, "/games") as proxy:
        player = Player(proxy.http, f"/games{DICE}")
        with watching(proxy.http, player.path) as messages:
            assert next(messages)[:2] == ("state", "0")
            player.move("bets", amount=1, number=1)
            assert [next(messages)[:2] for _ in range(2)] == [("move", "1"), ("state", "1")]
        problem = player.send("bets", amount=99, number=1).json()
        assert proxy.http.get(problem["type"]).text.startswith("409")

        window = new_window(proxy).open("/games/")
        window.page.get_by_role("button", name=re.compile("ten", re.IGNORECASE)).first.click()
        window.choose_cases()
        window.press("Answer the banker")
        window.press("Deal")
        window.press("Skip")
        window.press("Open case")
        window.expect_proof()

        page = new_window(proxy).open("/games/docs").page
        page.get_by_role("link", name="Service", exact=True).click()
        page.get_by_role("button", name=re.compile("Check Alive")).first.click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".request-url")).to_contain_text("/games/healthz")
        expect(page.locator(".live-responses-table")).to_contain_text('"status": "ok"')
        window.page.close()


def test_a_bare_event_source_comes_back_by_itself_after_the_server_was_full(serve, new_window):
    server = serve(max_streams=1)
    player, page = Player(server.http, DICE), new_window(server).open().page
    with watching(server.http, player.path):
        page.evaluate(
            """path => {
                const source = new EventSource(path);
                source.addEventListener("state", ({ data }) => document.title = JSON.parse(data).message);
            }""",
            f"{player.path}/stream",
        )
        eventually(lambda: server.log().count('"code":"unavailable"') >= 2)
    expect(page).to_have_title("You have $10, how much do you want to bet?")
