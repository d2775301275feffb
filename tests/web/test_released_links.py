"""Every address that a released page gave out, spelt as its docs spelt it, opens the right view."""

import pytest
from playwright.sync_api import expect

from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.rooms import Host

KINDS = pytest.mark.parametrize("root", [DEAL, DICE])


@pytest.fixture
def visit(new_window):
    """In a browser that has seen nothing, as when a link is sent to someone."""
    return lambda link: new_window().open(f"/#{link.removeprefix('/v1')}")


def expect_heading(window, text):
    expect(window.page.get_by_role("heading", level=1)).to_contain_text(text)


def expect_role(window, text):
    expect(window.page.locator(".role")).to_have_text(text)


def test_the_ways_in(visit):
    headings = {"/": "Beat the banker", "/join": "Join a room", "/rooms": "Host a room"}
    for link, heading in headings.items():
        expect_heading(visit(link), heading)
    for link, mode in {"/host": "alone", "/host/together": "together", "/host/apart": "apart"}.items():
        expect(visit(link).page.locator(f"[name=mode][value={mode}]")).to_be_checked()


@KINDS
def test_a_lone_game(visit, http, root):
    player = demo_deal(http) if root == DEAL else Player(http, DICE)
    link, move = f"{root}/{player.game['id']}", "Answer the banker" if root == DEAL else "Cash out"
    expect_role(visit(f"{link}/watch"), "Watching")
    expect_role(visit(link), "Watching")
    window = visit(f"{link}/player/{player.token}")
    expect(window.button(move)).to_be_enabled()
    for remembered in (link, f"{link}/player"):
        expect_heading(window.open("/#/join"), "Join a room")
        expect(window.open(f"/#{remembered.removeprefix('/v1')}").button(move)).to_be_enabled()


@KINDS
def test_a_room(visit, http, root):
    host = Host(http, root, title="Quiz night")
    link, seat = f"{root}/rooms/{host.room['id']}", host.join("Red")
    for joining in (link, f"/join/{host.room['code']}"):
        expect(visit(joining).page.get_by_label("Your name")).to_be_visible()
    expect_heading(visit(f"{link}/seat/{seat.token}"), "Red")
    for ending, buttons in {"watch": 0, f"host/{host.token}": 1}.items():
        window = visit(f"{link}/{ending}")
        expect(window.page.locator(".room-code")).to_have_text(host.room["code"])
        expect(window.button("Manage")).to_have_count(buttons)


def test_a_human_bankers_console(visit, http):
    player, host = Player(http, DEAL, banker="human"), Host(http, DEAL, banker="human")
    expect_role(visit(f"{DEAL}/{player.game['id']}/banker/{player.banker_token}"), "Banker")
    expect_role(visit(f"{DEAL}/rooms/{host.room['id']}/banker/{host.banker_token}"), "Banker")
