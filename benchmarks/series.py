"""What it costs to read a series and to make its rematch, in its 100th room and in its second."""

import statistics
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from typing import Any

from benchmarks.browser import Browser, Trouble
from benchmarks.load import DICE, delete, get, play, post
from benchmarks.phones import data_of
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio
from benchmarks.stocking import seated_room
from tests.support.processes import Server

_SEATS = 30  # Few, so that the work on the seats hides none that grows with the series.
_ROUNDS, _REQUESTS = 11, 10


def run(rig: Rig, rooms: int = 100) -> None:
    for kind in DATABASES:
        print(f"{kind}, {_SEATS} seats", flush=True)
        # A database each, so that a cost which grows with all the stored rooms shows too.
        long, short = (Series(rig.serve(rig.new_database(kind))) for _ in range(2))
        with closing(long), closing(short):
            rig.wait_for(long.play(rooms))
            rig.wait_for(short.play(2))
            for what, work in (("reading a series", Series.read), ("a rematch", Series.rematch)):
                sides = {
                    f"{what}, room {series.rooms}": partial(_median_time, rig, partial(work, series))
                    for series in (long, short)
                }
                show_ratio(f"{what} in room {rooms} / in room 2", *in_turns(sides, _ROUNDS, "µs").values())


def _median_time(rig: Rig, work: Callable[[], Awaitable[float]]) -> float:
    return statistics.median(rig.wait_for(work()) for _ in range(_REQUESTS)) * 1e6


class Series:
    """Rooms of dice. In each, every seat bets on one roll, and the host closes it."""

    def __init__(self, server: Server, seats: int = _SEATS) -> None:
        self._path, self._host, self._seats = seated_room(server, DICE, seats, balance=1_000)
        self._server, self._browser = server, Browser(server.port, Trouble())
        self.rooms = 0

    async def play(self, rooms: int) -> None:
        while self.rooms < rooms:
            if self.rooms:
                self._path = await self._make_rematch()
            bets = deque(deque([self._bet(number, seat)]) for number, seat in enumerate(self._seats))
            await play(self._server, bets, connections=len(bets))
            await self._move("settle", prompt=1)
            await self._move("close")
            self.rooms += 1

    async def read(self) -> float:
        """Gives the seconds that it took."""
        started = time.perf_counter()
        body = await self._browser.send(get(f"{self._path}/series"))
        seconds = time.perf_counter() - started
        if [row["played"] for row in data_of(body)["items"]] != [self.rooms] * len(self._seats):
            raise RuntimeError(f"Every seat should have played {self.rooms} rooms: {body!r}")
        return seconds

    async def rematch(self) -> float:
        """Gives the seconds that it took. The rematch is then deleted, so that the next is made afresh."""
        started = time.perf_counter()
        path = await self._make_rematch()
        seconds = time.perf_counter() - started
        await self._browser.send(delete(path, self._host))
        return seconds

    def close(self) -> None:
        self._browser.close()

    def _bet(self, number: int, seat: str) -> bytes:
        bet = {"amount": 1 + number, "number": 1 + number % 6}
        return post(f"{self._path}/bets", {"prompt": 1, "bets": [bet]}, seat)

    async def _make_rematch(self) -> str:
        return f"{DICE}/rooms/{(await self._move('rematch'))['id']}"

    async def _move(self, action: str, **fields: object) -> Any:
        return data_of(await self._browser.send(post(f"{self._path}/{action}", fields, self._host)))
