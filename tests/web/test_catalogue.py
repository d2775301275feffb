"""The page knows its games through one list, which agrees with the server's."""

import re

from playwright.sync_api import expect

from dealordice.server.pages import WEB_FOLDER
from tests.support.playing import DEAL
from tests.support.rooms import Host
from tests.support.window import PHONE

ASSETS = WEB_FOLDER / "assets"


def served_kinds(http):
    paths = http.get("/openapi.json").json()["paths"]
    return {found[1] for path in paths if (found := re.fullmatch("/v1/([^/]+)/games", path))}


def test_nothing_outside_a_games_folder_names_it_but_the_catalogue(http):
    for kind in served_kinds(http):
        outside = (path for path in WEB_FOLDER.rglob("*.*") if ASSETS / "games" / kind not in path.parents)
        naming = [path for path in outside if kind in path.read_text("utf-8")]
        assert naming == [ASSETS / "games/catalogue.js"]


def test_the_page_has_the_servers_games_and_each_of_its_moves_has_a_route(window, http):
    moves = window.open().page.evaluate(
        """async () => {
            const { KINDS, fetchGame } = await import("./assets/games/catalogue.js");
            const games = await Promise.all(KINDS.map(fetchGame));
            return Object.fromEntries(games.map(({ kind, moves }) => [kind, Object.keys(moves)]));
        }"""
    )
    assert moves.keys() == served_kinds(http)
    paths = http.get("/openapi.json").json()["paths"]
    for kind, names in moves.items():
        routed = {path.rpartition("/")[2] for path in paths if path.startswith(f"/v1/{kind}/")}
        assert set(names) <= routed


def test_a_newcomer_can_type_and_send_a_name_before_the_game_has_arrived(new_window, http):
    host, held = Host(http, DEAL), []
    phone = new_window(viewport=PHONE)
    phone.page.route("**/games/deal-or-no-deal/index.js", lambda route: held.append(route))
    phone.join(host, "seat").page.get_by_label("Your name").fill("Red")
    phone.press("Join")
    expect(phone.button("Loading…")).to_be_visible()
    held[0].continue_()
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Red")
    assert host.standings("name") == [("Red",)]


def test_what_a_newcomer_is_typing_stays_in_focus_when_the_game_arrives(new_window, http):
    phone, held = new_window(viewport=PHONE), []
    phone.page.route("**/phone/player.js", lambda route: held.append(route))
    name = phone.join(Host(http, DEAL), "seat").page.get_by_label("Your name")
    name.press_sequentially("Re")
    held[0].continue_()
    expect(phone.button("Sound")).to_be_visible()
    expect(name).to_be_focused()
    expect(name).to_have_value("Re")
