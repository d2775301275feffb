"""What a room costs: beside lone games, at ten times the size, and to other games in its largest settle."""

import asyncio
import socket
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from http.client import HTTPResponse

import uvloop

from benchmarks.load import BET, DICE, Players, connected, create_games, play, script
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio
from benchmarks.stocked_room import StockedRoom
from benchmarks.streams import CROWD, watching
from tests.support.processes import Server

_ROUNDS = 3
_QUIET_SECONDS = 0.6  # A room's stream pauses after each message. By then it has sent its last, and is ready.
_REQUESTS, _JOINS = 400, 200


def run(rig: Rig) -> None:
    for kind in DATABASES:
        print(kind)
        room = StockedRoom(rig, kind, CROWD)
        with watching(room.server, [room.path] * CROWD) as crowd:
            _compare_answers(room, crowd)
        _compare_sizes(StockedRoom(rig, kind, 1_000), StockedRoom(rig, kind, 10_000))


def run_largest_settle(rig: Rig, seats: int = 10_000) -> None:
    for kind in DATABASES:
        print(f"{kind}, {seats:,} seats with 20 bets each")
        wait = partial(_longest_wait, StockedRoom(rig, kind, seats))
        in_turns({"a lone move's longest wait in the settle": wait}, 5, "ms")


def _compare_answers(room: StockedRoom, crowd: Sequence[socket.socket]) -> None:
    sides: dict[str, Callable[[], float]] = {
        "answers, with 1,000 streams read": lambda: uvloop.run(_answer_rate(room, crowd)),
        "lone moves": partial(Players(room.server).rate, seconds=1),
    }
    show_ratio("answers / lone moves", *in_turns(sides, _ROUNDS, "a second").values())


async def _answer_rate(room: StockedRoom, crowd: Sequence[socket.socket]) -> float:
    told = set()

    def read(viewer: socket.socket) -> None:
        if b"event: state" in viewer.recv(65_536):
            told.add(viewer)

    loop = asyncio.get_running_loop()
    for viewer in crowd:
        loop.add_reader(viewer.fileno(), read, viewer)
    rate = await _rate(room.server, room.answers())
    await asyncio.sleep(_QUIET_SECONDS)
    for viewer in crowd:
        loop.remove_reader(viewer.fileno())
    if len(told) < len(crowd):
        raise RuntimeError("A stream was not told of the answers.")
    return rate


def _compare_sizes(small: StockedRoom, large: StockedRoom) -> None:
    def compare(what: str, cost: Callable[[StockedRoom], float], unit: str = "µs") -> None:
        sides = {f"{what}, {len(room.seats):,} seats": partial(cost, room) for room in (large, small)}
        show_ratio(f"{what} at 10,000 seats / at 1,000", *in_turns(sides, _ROUNDS, unit).values())

    compare("a settle", _settle_time, "ms")  # First, since it varies the scores.
    compare("an answer", lambda room: _cost(room.server, room.answers()[:_REQUESTS]))
    compare("reading a seat", lambda room: _cost(room.server, room.seat_reads()[:_REQUESTS]))
    compare("a join", _join_cost)  # Last, since it replaces seats.


def _settle_time(room: StockedRoom) -> float:
    room.place_bets(1)
    return _response_time(room.server, room.settle())


def _join_cost(room: StockedRoom) -> float:
    staying = len(room.seats) - _JOINS
    room.remove_seats_after(staying)
    return _cost(room.server, room.joins(after=staying))


def _longest_wait(room: StockedRoom) -> float:
    """Of a lone player who bets without pause, while every seat's 20 bets are settled."""
    room.place_bets(20)
    [game] = create_games(room.server, DICE, 1)
    [bet], settle = script(DICE, game, [BET]), room.settle()

    async def measure() -> float:
        longest = 0.0
        async with connected(room.server) as host, connected(room.server) as player:
            settling = asyncio.create_task(host.send(settle))
            while not settling.done():
                started = time.perf_counter()
                await player.send(bet)
                longest = max(longest, time.perf_counter() - started)
            await settling
        return longest * 1_000

    return uvloop.run(measure())


def _response_time(server: Server, request: bytes) -> float:
    """In milliseconds."""
    with socket.create_connection(("127.0.0.1", server.port)) as client, HTTPResponse(client) as response:
        started = time.perf_counter()
        client.sendall(request)
        response.begin()
        if response.status != 200:
            raise RuntimeError(f"A request failed: {response.read()!r}")
        return (time.perf_counter() - started) * 1_000


def _cost(server: Server, requests: Iterable[bytes]) -> float:
    """Microseconds a request."""
    return 1e6 / uvloop.run(_rate(server, requests))


async def _rate(server: Server, requests: Iterable[bytes]) -> float:
    return await play(server, deque(deque([request]) for request in requests), connections=64)
