"""Given names, removing a list of seats, and who has yet to answer."""

import re

import pytest

from dealordice.rooms.names import given_name
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, pointers, refusal
from tests.support.rooms import Host, bearer, demo_room, ok


def test_a_room_can_give_out_the_names(http):
    host = Host(http, DICE)
    assert pointers(http.post(f"{host.path}/seats")) == ["/name"]
    assert host.move("settings", gives_names=True)["gives_names"] is True
    assert pointers(host.try_join("Prank")) == ["/name"]
    host.join("Teacher", headers=bearer(host.token))
    joined = ok(http.post(f"{host.path}/seats", json={"token": "t" * 32}), 201)
    assert re.fullmatch(r"[\U0001F400-\U0001F9FF] 2", joined["name"])
    assert ok(http.post(f"{host.path}/seats", json={"token": "t" * 32})) == joined
    assert host.move("settings", private=True)["gives_names"] is True
    assert refusal(host.send("settings", token="t" * 32, private=False)) == (403, "wrong_token")
    host.move("close")
    assert host.rematch().room["gives_names"] is True


def test_nobody_can_block_a_seat_by_taking_its_names():
    assert len(given_name(7, is_taken=lambda key: len(key) < 3)) == len("xx 7")


def test_a_list_of_seats_is_removed_in_one_step(http):
    host = Host(http, DICE)
    seats = [host.join(name) for name in "ABCDE"]
    for seat in seats[:3]:
        seat.bet(1, 1)
    version = host.read()["version"]
    for _ in range(2):
        ok(host.delete("/seats?numbers=5,1,3,3,99"), 204)
    room = host.read()
    assert (room["version"], room["prompt"]["answered"], room["prompt"]["expected"]) == (version + 1, 1, 2)
    assert [seat.get().status_code for seat in seats] == [403, 200, 403, 200, 403]
    host.settle()
    assert list(host.read("transcript")["events"][-1]["answers"]) == ["2"]


@pytest.mark.parametrize(
    "query",
    ["", "0", "1,,2", "one", "1&after=0", "1&through=2", pytest.param(",".join(["1"] * 1_001), id="1,001")],
)
def test_a_bad_list_removes_nobody(http, query):
    (host := Host(http, DICE)).join("A")
    assert refusal(host.delete(f"/seats?numbers={query}")) == (422, "invalid_request")
    assert host.read()["seats"] == 1


def test_those_who_have_yet_to_answer_are_the_seats_with_an_action(http):
    host = demo_room(http)
    seats = [host.join(f"P{number}") for number in range(1, 54)]
    assert (host.read("unanswered"), seats[0].read()["actions"]) == (
        {"prompt": None, "items": [], "total": 0},
        [],
    )
    host.move("offer")
    seats[0].answer("decision", deal=True)
    host.settle()
    host.open_round()
    host.move("offer")
    assert (seats[0].read()["actions"], seats[2].answer("decision", deal=False)["actions"]) == (
        [],
        ["decision"],
    )
    awaited = [{"number": number, "name": f"P{number}"} for number in (2, *range(4, 53))]
    assert host.read("unanswered") == {"prompt": 2, "items": awaited, "total": 51}


def test_a_seat_that_plays_apart_is_offered_its_game_once(http):
    seat = Host(http, DEAL, mode="apart").join("A")
    assert seat.read()["actions"] == ["games"]
    seat.start_game()
    assert seat.read()["actions"] == []


def test_an_answer_keeps_the_seconds_since_its_prompt_opened(start_app, database_url, clock):
    host = Host(start_app(database_url), DICE)
    seat = host.join("A")
    for waits in ((2, 3), (7,)):
        for seconds in waits:
            clock.set(clock.after(seconds))
            seat.bet(1, 1)
        clock.set(clock.after(60))
        host.settle()
    rows = sql(database_url, "SELECT seconds FROM room_answers ORDER BY prompt")
    assert [seconds for (seconds,) in rows] == [5, 7]
    assert (host.room["finished_at"], host.move("close")["finished_at"]) == (None, clock.after(0))
