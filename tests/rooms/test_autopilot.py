import hmac

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.rooms.verify import verify
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, all_at_once, pointers, refusal
from tests.support.rooms import Host, ok


@pytest.fixture
def http(clock, start_app, database_url):
    return start_app(database_url)


def step(host, clock):
    return host.at(clock, host.read()["autopilot"]["next_at"])


def documented_order(seed, client_seed, cases):
    """As docs/fairness.md has it."""
    stream = b"".join(
        hmac.digest(seed.encode(), f"{client_seed}:1:{block}".encode(), "sha256") for block in range(4)
    )
    pool = list(range(1, cases + 1))
    return [pool.pop(int.from_bytes(stream[4 * n : 4 * n + 4]) * len(pool) >> 32) for n in range(cases)]


def test_the_cases_play_to_their_end_in_the_order_of_the_seeds(http, clock):
    host = Host(http, DEAL, seed="demo", swap=True)
    red, blue = host.join("Red"), host.join("Blue")
    room = host.move("autopilot", on=True, client_seed="alice")
    assert room["autopilot"] == {"answer_seconds": 20, "step_seconds": 3, "next_at": clock.after(3)}
    while room["phase"] != "finished":
        if room["phase"] == "decide":
            assert (room["prompt"]["closes_at"], room["prompt"]["settles"]) == (clock.after(20), True)
            red.answer("decision", deal=False)
            if room["round"] == 1:
                blue.answer("decision", deal=True)
        room = step(host, clock)
    assert room["autopilot"] is None

    transcript = host.read("transcript")
    moves = [event for event in transcript["events"] if event["type"] != "join"]
    assert {event["by"] for event in moves} == {"clock"}
    opened = [case["number"] for event in moves if event["type"] == "open" for case in event["cases"]]
    assert [moves[0]["case"], *opened] == documented_order("demo", "alice", 10)[:9]
    assert any("clock" in caveat for caveat in verify(ROOM_KINDS, transcript).caveats)
    assert host.rematch().room["autopilot"] is None


def test_verify_fails_if_a_case_that_the_clock_opened_is_changed_for_another(http, clock):
    host = Host(http, DEAL, seed="demo")
    host.join("Red")
    host.move("autopilot", on=True)
    for _ in range(3):
        step(host, clock)
    host.move("close")
    transcript = host.read("transcript")
    first, second = (event for event in transcript["events"] if event["type"] == "open")
    first["cases"], second["cases"] = second["cases"], first["cases"]  # The board ends up just the same.
    with pytest.raises(
        Mismatch, match=r"events\[2\] is by the clock, but is not the move that the seeds fix"
    ):
        verify(ROOM_KINDS, transcript)
    del first["by"], second["by"]
    verify(ROOM_KINDS, transcript)  # A host may open any.


def test_the_dice_roll_to_their_limit_and_the_last_answer_brings_the_deadline_forward(http, clock):
    host = Host(http, DICE, roll_limit=2, balance=100)
    assert host.move("autopilot", on=True, answer_seconds=30, step_seconds=5)["autopilot"]["next_at"] is None
    clock.advance(100)
    red, blue = host.join("Red"), host.join("Blue")  # It has waited for a first seat.
    red.bet(1, 1)
    assert host.read()["prompt"]["closes_at"] == clock.after(30)
    clock.advance(10)
    blue.answer("bets", bets=[])
    deadline = clock.after(5)
    assert host.read()["prompt"]["closes_at"] == deadline
    clock.advance(2)
    host.join("Late").bet(1, 1)
    assert host.read()["prompt"]["closes_at"] == deadline  # It never moves back.
    assert step(host, clock)["rolls"] == 1
    assert (step(host, clock)["phase"], host.room["autopilot"]) == ("finished", None)
    verify(ROOM_KINDS, host.read("transcript"))


def test_the_host_may_still_move_and_it_goes_on_from_there(http, clock):
    order, host = documented_order("demo", "", 10), Host(http, DEAL, seed="demo")
    seat = host.join("Red")
    host.move("autopilot", on=True)
    clock.advance(2)
    assert host.move("pick", case=order[1])["autopilot"]["next_at"] == clock.after(3)
    host.move("open", cases=[order[2], order[9]])
    assert step(host, clock)["cases"][order[0] - 1]["state"] == "opened"
    step(host, clock)
    seat.answer("decision", deal=False)
    assert host.move("countdown", prompt=1, seconds=60, settle=True)["autopilot"]["next_at"] == clock.after(
        60
    )
    assert host.move("countdown", prompt=1)["autopilot"]["next_at"] is None
    host.join("Late")
    assert host.read()["prompt"]["closes_at"] is None
    assert host.settle()["autopilot"]["next_at"] == clock.after(3)
    host.move("close")
    verify(ROOM_KINDS, host.read("transcript"))


def test_it_waits_for_a_human_banker_and_hurries_once_everyone_has_dealt(http, clock):
    host = Host(http, DEAL, banker="human", rounds=[1, 1])
    seat = host.join("Red")
    host.move("autopilot", on=True)
    for seconds in (20, 3):
        while host.room["phase"] != "offer":
            step(host, clock)
        assert host.room["autopilot"]["next_at"] is None
        assert host.move("offer", token=host.banker_token, amount=5)["prompt"]["closes_at"] == clock.after(
            seconds
        )
        seat.send("decision", deal=True)


@pytest.mark.parametrize("root", [DEAL, DICE])
def test_it_stops_after_three_unanswered_prompts_in_a_row(http, clock, root):
    host = Host(http, root, **({"rounds": [1] * 8} if root == DEAL else {}))
    seat = host.join("Red")
    host.move("autopilot", on=True)
    while host.room["autopilot"]:
        if host.room["prompt"] and host.room["prompt"]["number"] == 3:
            seat.answer(
                *(["decision"] if root == DEAL else ["bets"]),
                **({"deal": False} if root == DEAL else {"bets": []}),
            )
        step(host, clock)
    assert sum(event["type"] == "settle" for event in host.read("transcript")["events"]) == 6
    assert host.room["phase"] != "finished"
    assert not (host.room["prompt"] or {}).get("closes_at")
    assert host.room["autopilot_stopped"] == "unanswered"


def test_why_it_stopped_is_shown_until_it_restarts_or_the_host_plays_on(http):
    host = Host(http, DICE)
    seat = host.join("Red")
    assert host.move("autopilot", on=False)["autopilot_stopped"] is None
    for go_on in (lambda: host.move("autopilot", on=True), host.settle, lambda: host.move("close")):
        host.move("autopilot", on=True)
        host.move("autopilot", on=False)
        seat.bet(1, 1)
        assert host.move("lock", locked=True)["autopilot_stopped"] == "host"
        assert go_on()["autopilot_stopped"] is None


def test_dice_with_everyone_broke_leave_time_for_a_rebuy_and_then_stop(http, clock):
    host = Host(http, DICE)
    host.join("Red")
    host.move("chips", seats=[{"number": 1, "amount": -10}])
    assert host.move("autopilot", on=True)["prompt"]["closes_at"] == clock.after(20)
    assert [bool(step(host, clock)["autopilot"]) for _ in range(3)] == [True, True, False]


def test_one_that_has_waited_a_day_for_a_person_stops(http, clock):
    host = Host(http, DEAL)
    host.move("autopilot", on=True)
    assert host.at(clock, clock.after(86_400))["autopilot"] is None
    assert host.room["autopilot_stopped"] == "idle"
    assert host.move("pick", case=1)["autopilot_stopped"] is None


@pytest.mark.slow
def test_it_asks_a_plug_in_and_stops_after_three_failures(serve, clock, plugins):
    options = clock.server_options
    http = serve(**options | {"PYTHONPATH": f"{options['PYTHONPATH']}:{plugins}"}).http
    for banker, phase, steps in (("tenth", "decide", 3), ("raising", "offer", 5)):
        host = Host(http, DEAL, banker=banker, rounds=[1, 1])
        host.join("Red")
        host.move("autopilot", on=True)
        for _ in range(steps):
            step(host, clock)
        assert (host.room["phase"], bool(host.room["autopilot"])) == (phase, phase == "decide")
        assert host.room["autopilot_stopped"] == (None if phase == "decide" else "banker_failed")
        host.move("close")
        verify(ROOM_KINDS, host.read("transcript"))
    assert 'dealordice_clock_acts_total{act="banker_failed"} 3.0' in http.get("/metrics").text


def test_stopping_ends_the_countdown_and_is_never_refused_for_a_limit(http, clock, database_url):
    host = Host(http, DICE, ends_at=clock.after(100))
    host.join("Red")
    host.move("autopilot", on=True)
    sql(database_url, "UPDATE rooms SET no_op_keys = 1000")
    key = {"Idempotency-Key": "new"}
    assert refusal(host.send("autopilot", on=True, headers=key)) == (409, "limit_reached")
    room = host.move("autopilot", on=False, headers=key)
    assert (room["autopilot"], room["prompt"]["closes_at"], room["prompt"]["settles"]) == (None, None, False)
    host.move("countdown", prompt=1, seconds=5, settle=True)
    assert host.move("countdown", prompt=1, headers=key)["prompt"]["closes_at"] is None
    assert host.move("deadline", headers=key)["ends_at"] is None
    assert sql(database_url, "SELECT due_at FROM rooms") == [(None,)]


def test_a_database_runs_only_so_many(clock, start_app, database_url):
    http = start_app(database_url, max_autopilots=2)
    hosts = [Host(http, DICE) for _ in range(6)]
    answers = all_at_once([lambda host=host: host.send("autopilot", on=True) for host in hosts])
    assert sorted(answer.status_code for answer in answers) == [200, 200, 503, 503, 503, 503]
    running = [host for host, answer in zip(hosts, answers, strict=True) if answer.is_success]
    running[0].move("autopilot", on=True, step_seconds=9)  # It has a place already.
    running[0].move("close")
    ok(running[1].delete(), 204)
    for _ in range(2):
        Host(http, DEAL).move("autopilot", on=True)


def test_what_is_refused(http):
    host = Host(http, DICE)
    assert pointers(host.send("autopilot", on=True, answer_seconds=0, step_seconds=601, client_seed="x")) == [
        "/answer_seconds", "/step_seconds", "/client_seed",
    ]  # fmt: skip
    assert refusal(host.send("autopilot", on=True, token=host.join("Red").token)) == (403, "wrong_token")
    assert refusal(Host(http, DEAL, mode="apart").send("autopilot", on=True)) == (409, "wrong_mode")
    host.move("close")
    assert refusal(host.send("autopilot", on=True)) == (409, "room_finished")


def test_verify_fails_if_a_roll_by_the_clock_has_a_client_seed_of_its_own(http):
    host = Host(http, DICE, seed="demo")
    for client_seed in ("alice", None, "chosen by the server"):
        host.settle(client_seed=client_seed)
    host.move("close")
    transcript = host.read("transcript")
    transcript["events"][1]["by"] = "clock"
    verify(ROOM_KINDS, transcript)
    transcript["events"][2]["by"] = "clock"
    with pytest.raises(Mismatch, match=r"events\[2\]"):
        verify(ROOM_KINDS, transcript)
