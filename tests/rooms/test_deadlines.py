"""Countdowns that settle, and a room's end."""

from datetime import timedelta
from functools import partial

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.rooms.timing import outages
from dealordice.rooms.timing.clock import RoomClock
from dealordice.rooms.verify import verify
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, pointers, refusal
from tests.support.processes import eventually
from tests.support.rooms import Host, demo_room


@pytest.fixture
def http(clock, start_app, database_url):
    return start_app(database_url)


@pytest.fixture
def http_with_no_clock(clock, start_app, database_url, monkeypatch):
    """As a server that has only just come back."""

    async def never_look(_):
        return 3_600

    monkeypatch.setattr(RoomClock, "look", never_look)
    monkeypatch.setattr(outages, "keep_pulse", never_look)
    return start_app(database_url)


def test_a_countdown_settles_only_if_asked(http, clock):
    announced, host = Host(http, DICE), demo_room(http)
    assert announced.move("countdown", prompt=1, seconds=5)["prompt"]["settles"] is False
    seat = host.join("Red")
    host.move("offer")
    assert host.move("countdown", prompt=1, seconds=30, settle=True)["prompt"]["settles"] is True
    clock.advance(29)
    seat.answer("decision", deal=True)
    assert host.at(clock, clock.after(1))["offers"][0]["deals"] == 1
    assert host.read("transcript")["events"][-1]["by"] == "clock"
    assert announced.read() == announced.room


def test_a_countdown_that_the_server_slept_through_runs_again_once(http, clock):
    host = Host(http, DICE)
    for prompt in (1, 2):
        host.move("countdown", prompt=prompt, seconds=30, settle=True)
        again = host.at(clock, clock.after(33.1))["prompt"]
        assert (again["number"], again["closes_at"], again["settles"]) == (prompt, clock.after(30), True)
        assert host.at(clock, clock.after(600))["rolls"] == prompt
    host.move("countdown", prompt=3, seconds=30, settle=True)
    assert host.at(clock, clock.after(33))["rolls"] == 3


def test_one_room_that_fails_holds_up_no_other_and_catches_up(http, clock, database_url, caplog):
    broken, sound = Host(http, DICE, title="broken"), Host(http, DICE)
    for seconds, host in enumerate((broken, sound), 1):
        host.move("countdown", prompt=1, seconds=seconds, settle=True)
    sql(database_url, "UPDATE rooms SET snapshot = '!' || snapshot WHERE title = 'broken'")
    assert sound.at(clock, clock.after(2))["rolls"] == 1
    eventually(lambda: f"The clock of room {broken.room['id'][:8]} failed" in caplog.text)
    sql(database_url, "UPDATE rooms SET snapshot = substr(snapshot, 2) WHERE title = 'broken'")
    assert broken.next_change()["rolls"] == 1


def test_the_clock_outlives_an_error_from_the_database(http, clock, database_url, caplog):
    host = Host(http, DICE)
    host.move("countdown", prompt=1, seconds=1, settle=True)
    sql(database_url, "ALTER TABLE rooms RENAME COLUMN due_at TO away")
    clock.advance(1)
    eventually(lambda: "The rooms' clock failed" in caplog.text)
    sql(database_url, "ALTER TABLE rooms RENAME COLUMN away TO due_at")
    assert host.next_change()["rolls"] == 1


@pytest.mark.parametrize("mode", ["together", "apart"])
def test_a_room_closes_at_its_deadline_and_its_rematch_has_none(http, clock, mode):
    host = Host(http, DICE, mode=mode, ends_at="2027-01-08T17:00:00+01:00")
    assert host.room["ends_at"] == "2027-01-08T16:00:00.000Z"
    host.join("Red")
    assert host.at(clock, "2027-01-08T16:00:00Z")["phase"] == "finished"
    transcript = host.read("transcript")
    assert (transcript["events"][-1]["type"], transcript["events"][-1]["by"]) == ("close", "clock")
    assert verify(ROOM_KINDS, transcript).caveats == []
    assert host.rematch().room["ends_at"] is None


def test_late_homework_never_counts_though_the_clock_has_not_come_to_it(http_with_no_clock, clock):
    host = Host(http_with_no_clock, DEAL, mode="apart", ends_at=clock.after(60))
    on_time, late, absent = (host.join(name) for name in ("On time", "Late", "Absent"))
    winnings = on_time.start_game().finish()["result"]["winnings"]
    player = late.start_game()
    clock.advance(60)
    player.finish()
    assert host.read()["phase"] == "play"  # Reads may lag.
    assert refusal(host.send("games", token=absent.token)) == (409, "room_finished")
    assert host.read()["phase"] == "finished"
    assert host.standings("score", "took_part") == [(winnings, True), (None, False), (None, False)]
    verify(ROOM_KINDS, host.read("transcript"))


def test_a_late_answer_settle_or_extension_is_refused(http_with_no_clock, clock):
    for action, fields in (("bets", {"prompt": 1, "bets": []}), ("settle", {"prompt": 1}), ("deadline", {})):
        host = Host(http_with_no_clock, DICE, ends_at=clock.after(60))
        seat = host.join("Red")
        seat.bet(5, 1)
        clock.advance(60)
        assert refusal(host.send(action, token=seat.token if action == "bets" else None, **fields)) == (
            409,
            "room_finished",
        )
        assert host.standings("score", "outcome") == [(10, "quit")]


def test_a_deadline_is_checked_after_a_replay(http, clock):
    host, key, at = Host(http, DEAL), {"Idempotency-Key": "first"}, clock.after(60)
    first = host.move("deadline", at=at, headers=key)
    assert host.move("deadline")["ends_at"] is None
    clock.advance(120)
    assert host.move("deadline", at=at, headers=key) == first
    assert pointers(host.send("deadline", at=at)) == ["/at"]
    assert host.read()["phase"] == "pick"


@pytest.mark.parametrize(
    ("at", "words"),
    [
        ("2027-01-09T17:00:00", "no offset"),
        ("2027-01-09", "no offset"),
        ("Friday at five", "such as 2027"),
        ("0001-01-01T00:00:00+14:00", "such as 2027"),
        (1_800_000_000, "such as 2027"),
        ("2027-02-30T17:00:00Z", "that exist"),
        ("2027-01-08T12:00:00Z", "has passed"),
        ("2028-01-09T12:00:01Z", "366 days"),
    ],
)
def test_a_deadline_that_cannot_be_kept_is_refused(clock, start_app, at, words):
    http = start_app(retention_days=30)
    for answer in (
        http.post(f"{DICE}/rooms", json={"ends_at": at}),
        Host(http, DICE).send("deadline", at=at),
    ):
        assert pointers(answer) in (["/ends_at"], ["/at"])
        assert words in answer.json()["detail"]


@pytest.mark.parametrize("mode", ["together", "apart"])
def test_a_move_counts_exactly_if_it_is_stamped_before_the_deadline(
    http_with_no_clock, clock, monkeypatch, mode
):
    counted = set()
    for readings in range(1, 5):  # The deadline falls after each reading of the time in turn.
        monkeypatch.setattr("dealordice.engine.clock.moment", clock.read)
        host = Host(http_with_no_clock, DICE, mode=mode, ends_at=(ends_at := clock.after(60)))
        player = host.join("Red").start_game() if mode == "apart" else None
        times = iter([clock.read()] * (readings - 1))
        late = clock.read() + timedelta(seconds=61)
        monkeypatch.setattr("dealordice.engine.clock.moment", partial(next, times, late))
        if player:
            stamp = player.move("bets", amount=1, number=1)["updated_at"]
            counts = host.read()["leaders"][0]["took_part"]
        else:
            counts, stamp = host.send("countdown", prompt=1, seconds=5).is_success, host.read()["updated_at"]
        assert counts == (stamp < ends_at)
        counted.add(counts)
    assert counted == {True, False}
