import time

import pytest

from tests.support.playing import DEAL, DICE, refusal, watching
from tests.support.rooms import Host, ok


@pytest.fixture
def http(two_nodes):
    return two_nodes[0].http


def follow_to(room, messages):
    """Reads until the stream shows this view of the room. Returns the versions that it showed."""
    versions = []
    for name, id, view in messages:
        assert (name, id) == ("state", str(view["version"]))
        versions.append(view["version"])
        if view["version"] >= room["version"]:
            assert view == room
            return versions
    pytest.fail(f"The stream ended after the versions {versions}.")


def test_quick_changes_are_merged_and_the_stream_ends_on_the_newest(http, viewer):
    host, started = Host(http, DICE), time.monotonic()
    with watching(viewer, host.path) as messages:
        assert next(messages) == ("state", "0", host.room)
        for number in range(20):
            host.join(f"Seat {number}").bet(1, 1)
        versions = follow_to(host.settle(), messages)
    assert versions == sorted(set(versions))
    assert len(versions) < versions[-1] == 41
    # The first change and the settle are sent at once. A slow machine only loosens this.
    assert len(versions) <= 2 + 5 * (time.monotonic() - started)


def test_a_viewer_who_reconnects_gets_the_newest_state_and_no_history(http):
    host = Host(http, DEAL)
    host.join("Early")
    host.move("pick", case=1)
    for last_id in (0, 2, 99, "end"):
        with watching(http, host.path, last_id) as messages:
            assert next(messages) == ("state", "2", host.room)


def test_a_move_in_a_seats_game_reaches_the_rooms_viewers(http, viewer):
    host = Host(http, DICE, mode="apart", balance=100)
    player = host.join("Solo").start_game()
    with watching(viewer, host.path) as messages:
        assert next(messages)[2]["leaders"][0]["score"] == 100
        balance = player.move("bets", amount=5, number=1)["balance"]
        name, _, room = next(messages)
    assert (name, room["leaders"][0]["score"], room) == ("state", balance, host.read())


def test_the_stream_outlasts_the_finish_to_bring_the_rematch_and_ends_with_deleted(http, viewer):
    host = Host(http, DEAL)
    with watching(viewer, host.path) as early:
        follow_to(host.move("close"), early)
        with watching(viewer, host.path) as late:
            follow_to(host.room, late)
            rematch = host.rematch()
            assert next(early)[2]["next"] == next(late)[2]["next"] == rematch.path
            ok(host.delete(), 204)
            assert list(early) == list(late) == [("deleted", "end", {"id": host.room["id"]})]
    assert refusal(viewer.get(f"{host.path}/stream")) == (404, "room_not_found")


def test_a_games_stream_ends_with_deleted_when_its_seat_or_its_room_goes(http, viewer):
    host = Host(http, DICE, mode="apart")
    stays, leaves = (host.join(name).start_game() for name in ("Stays", "Leaves"))
    with watching(viewer, stays.path) as staying, watching(viewer, leaves.path) as leaving:
        assert next(staying)[0] == next(leaving)[0] == "state"
        ok(host.delete("/seats/2"), 204)
        assert list(leaving) == [("deleted", "end", {"id": leaves.game["id"]})]
        stays.move("bets", amount=1, number=1)
        assert [next(staying)[0], next(staying)[0]] == ["move", "state"]
        ok(host.delete(), 204)
        assert list(staying) == [("deleted", "end", {"id": stays.game["id"]})]
