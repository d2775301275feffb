"""The benchmark's sides still play whole games, and its phones notice what goes wrong. Nothing is timed."""

import asyncio
import sys
from collections import deque
from contextlib import asynccontextmanager, closing

import pytest
import uvloop

from benchmarks import browser
from benchmarks.browser import Browser, Trouble
from benchmarks.live_rooms import DiceRoom
from benchmarks.load import BET, DEAL, DEAL_MOVES, DICE, create_games, get, play, script
from benchmarks.phones import FetchingPhone, Phone, Screen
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
