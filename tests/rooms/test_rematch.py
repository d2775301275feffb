"""What a rematch carries over."""

import pytest

from tests.support.playing import DICE, refusal
from tests.support.rooms import Host, Seat, bearer, ok


def test_a_rematch_keeps_the_seats_and_then_goes_its_own_way(http):
    host = Host(http, DICE, seed="demo", table="casino", title="Heat 1", max_seats=5, roll_limit=7)
    host.join("Gone")
    seat = host.join("Stays")
    ok(host.delete("/seats/1"), 204)
    seat.bet(10, 6)
    host.settle(client_seed="alice")
    assert refusal(host.send("rematch")) == (409, "wrong_phase")
    host.move("lock", locked=True)
    host.move("close")

    second = host.rematch(title="Heat 2")
    same = ("code", "locked", "max_seats", "table", "roll_limit", "seats", "mode")
    assert [second.room[name] for name in same] == [host.room[name] for name in same]
    assert (second.room["title"], second.room["fairness"]["seeded"]) == ("Heat 2", False)
    assert second.room["prompt"] == {
        "number": 1,
        "answered": 0,
        "expected": 1,
        "closes_at": None,
        "settles": False,
    }
    assert host.read()["next"] == second.path == http.get(f"/v1/codes/{host.room['code']}").json()["path"]
    assert ok(host.send("rematch")) == second.room

    assert [Seat(second, 2, seat.token).bet(1, 1)[name] for name in ("number", "score", "rank")] == [2, 10, 1]
    assert second.join("New", headers=bearer(host.token)).number == 3
    ok(second.delete("/seats/2"), 204)
    assert seat.read()["outcome"] == "broke"
    ok(second.delete(), 204)
    assert host.rematch().room["title"] == "Heat 1"


@pytest.mark.parametrize("deleted", [(1, 2), (2, 1)])
def test_a_code_never_goes_back_and_no_next_is_dead(http, deleted):
    rooms = [Host(http, DICE)]
    for _ in range(2):
        rooms[-1].move("close")
        rooms.append(rooms[-1].rematch(new_series=True))
    code = f"/v1/codes/{rooms[0].room['code']}"
    for index in deleted:
        version = rooms[index - 1].get().json().get("version")
        ok(rooms[index].delete(), 204)
        if version:
            assert (rooms[index - 1].read()["next"], rooms[index - 1].read()["version"]) == (
                None,
                version + 1,
            )
        found = http.get(code).json().get("path")
        assert found == (rooms[2].path if rooms[2].get().is_success else None)
    again = rooms[0].rematch()
    assert ok(http.get(code))["path"] == rooms[0].read()["next"] == again.path


def test_a_rematch_takes_a_deadline(start_app, database_url, clock):
    host = Host(start_app(database_url), DICE, mode="apart")
    host.move("close")
    assert refusal(host.send("rematch", ends_at=clock.after(-1))) == (422, "invalid_request")
    rematch = host.rematch(ends_at=(due := clock.after(60)))
    assert rematch.room["ends_at"] == due
    assert rematch.at(clock, due)["phase"] == "finished"
