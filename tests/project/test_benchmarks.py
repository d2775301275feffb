"""The benchmark's sides still play whole games, and its phones notice what goes wrong. Nothing is timed."""

import asyncio
import os
import sys
import time
from collections import deque
from contextlib import asynccontextmanager, closing
from datetime import datetime

import pytest
import uvloop

from benchmarks import browser
from benchmarks.autopilot import lateness
from benchmarks.browser import Browser, Trouble
from benchmarks.cpu import cpu_seconds
from benchmarks.live_rooms import DiceRoom
from benchmarks.load import BET, DEAL, DEAL_MOVES, DICE, create_games, get, play, script
from benchmarks.phones import FetchingPhone, Phone, Screen
from benchmarks.piloted_room import PilotedRoom
from benchmarks.series import Series
from benchmarks.stocking import copy_room, repeat_last_answers, seated_room
from tests.support.processes import ROOT, Server


@pytest.mark.parametrize("side", ["benchmarks.no_database", "benchmarks.plain"])
def test_a_side_takes_every_move_of_the_load(side, tmp_path):
    command, url = (sys.executable, "-m", side, "serve"), f"sqlite:///{tmp_path}/games.db"
    with Server(tmp_path, command=command, database_url=url, PYTHONPATH=ROOT) as server:
        server.start()
        [deal], [dice] = create_games(server, DEAL, 1), create_games(server, DICE, 1)
        scripts = [script(DEAL, deal, DEAL_MOVES), script(DICE, dice, [BET] * 3)]
        uvloop.run(play(server, deque(scripts), connections=1))  # Any refusal raises.
    assert not any(scripts)


@pytest.mark.parametrize("phone_type", [Phone, FetchingPhone])
def test_a_roll_passes_its_check_only_if_every_phone_has_the_new_balance(phone_type, sqlite_server):
    async def roll_twice():
        room = DiceRoom([sqlite_server.port], Trouble(), phone_type)
        try:
            await room.open(seats=3)
            await room.bet()
            await room.settle()
            room.check_roll()

            stale = room.phones[1].seat
            await room.bet()
            await room.settle()
            room.phones[1].seat = stale
            with pytest.raises(RuntimeError, match="Seat 2 should have"):
                room.check_roll()
        finally:
            await room.close()

    uvloop.run(asyncio.wait_for(roll_twice(), 60))


@pytest.fixture
def own_server(tmp_path):
    """For tests that write to its database."""
    with Server(tmp_path, database_url=f"sqlite:///{tmp_path}/games.db") as server:
        yield server.start()


def test_bets_repeated_in_the_database_are_settled_as_the_first_were(own_server):
    async def roll_thrice():
        room = DiceRoom([own_server.port], Trouble())
        try:
            await room.open(seats=3)
            await room.bet()
            for _ in range(3):
                await room.settle()
                room.check_roll()  # It raises unless every bet was won or lost.
                repeat_last_answers(own_server.settings["database_url"])
        finally:
            await room.close()

    uvloop.run(asyncio.wait_for(roll_thrice(), 60))


def test_copies_of_a_room_are_whole(own_server):
    original = seated_room(own_server, DICE, seats=2)
    copies = copy_room(own_server.settings["database_url"], original, 3)
    wanted, *copied = (own_server.http.get(f"{room.path}/transcript").json() for room in (original, *copies))
    assert len({transcript["room"]["id"] for transcript in copied}) == 3
    for transcript in copied:
        assert (transcript["seats"], transcript["events"]) == (wanted["seats"], wanted["events"])


@pytest.mark.slow
def test_a_screen_notes_the_times_that_the_transcript_has_for_the_clocks_moves(sqlite_server):
    seated = seated_room(sqlite_server, DEAL, seats=3)

    async def watch():
        room = PilotedRoom(sqlite_server.port, Trouble(), seated, answering=0)
        try:
            await room.watch()
            await room.start(step_seconds=1, answer_seconds=1)
            await room.until(lambda: len(room.deadlines) >= 6)
        finally:
            await room.close()
        return room.deadlines[:6]

    deadlines = uvloop.run(asyncio.wait_for(watch(), 60))
    events = sqlite_server.http.get(f"{seated.path}/transcript").json()["events"]
    times = [datetime.fromisoformat(event["at"]).timestamp() for event in events if "by" in event]
    assert [each.action for each in deadlines] == ["pick", "open", "open", "open", "offer", "settle"]
    assert [each.acted_at for each in deadlines] == times[:6]
    assert all(each.due_at <= each.acted_at <= each.heard_at for each in deadlines)


def test_lateness_is_told_in_steps_of_three_seconds():
    assert lateness([0.03] * 197 + [0.6, 0.6, 0.6, 6]) == (
        "98.01% within a tenth of a step. "
        "In steps, the median is 0.010, the 99th percentile 0.200 and the worst 2.000"
    )


def test_a_series_is_played_and_each_timed_rematch_is_a_new_one(sqlite_server):
    async def play_three():
        with closing(Series(sqlite_server, seats=2)) as series:
            await series.play(3)
            await series.read()  # It raises unless each seat has played all three.
            await series.rematch()
            await series.rematch()  # Deleting the same room twice would raise.
            series.rooms += 1
            with pytest.raises(RuntimeError, match="should have played 4"):
                await series.read()

    uvloop.run(asyncio.wait_for(play_three(), 60))


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmarks need Linux.")
def test_cpu_time_is_at_least_what_the_process_itself_counts():
    assert time.process_time() <= cpu_seconds(os.getpid())


UNAVAILABLE = b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: 2\r\n\r\nno"
SILENCE, HANG_UP = b"", None


@asynccontextmanager
async def browser_that_gets(*responses):
    """Its server gives the responses in turn, one for each request."""
    waiting = deque(responses)

    async def respond(reader, writer):
        with closing(writer):
            while await reader.read(1_000) and (response := waiting.popleft()) is not HANG_UP:
                writer.write(response)

    async with asyncio.timeout(60), await asyncio.start_server(respond, "127.0.0.1", 0) as server:
        trouble = Trouble()
        with closing(Browser(server.sockets[0].getsockname()[1], trouble)) as client:
            yield client, trouble


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(browser, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(browser, "_REQUEST_LIMIT_SECONDS", 1)
    monkeypatch.setattr(browser, "_SILENCE_LIMIT_SECONDS", 1)


def test_a_request_is_sent_again_and_each_failure_is_counted(impatient):
    async def ask():
        answer = b"HTTP/1.1 200 OK\r\ncontent-length: 3\r\n\r\nyes"
        async with browser_that_gets(UNAVAILABLE, HANG_UP, SILENCE, answer) as (client, trouble):
            assert await client.send(get("/")) == b"yes"
        assert trouble == Trouble(time_outs=1, server_errors=1, lost_connections=1)

    uvloop.run(ask())


def test_a_stream_is_opened_again_and_its_messages_may_share_or_span_chunks(impatient):
    chunks = [b": ping\n\nevent: state\nda", b'ta: {"prompt":{"number":4,"answered":2}}\n\n: ping\n\n']
    stream = b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n"
    stream += b"".join(b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in chunks)

    async def watch():
        async with browser_that_gets(UNAVAILABLE, HANG_UP, SILENCE, stream) as (client, trouble):
            screen = Screen(client, "/room")
            await screen.watch()
            await screen.close()
        assert (screen.prompt, screen.answered) == (4, 2)
        assert trouble == Trouble(silent_streams=1, server_errors=1, lost_connections=1)

    uvloop.run(watch())
