"""From sending a settle until the last of 3,000 phones knows its own balance."""

import asyncio
import gc
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from benchmarks.browser import Browser, Trouble
from benchmarks.live_rooms import DiceRoom
from benchmarks.phones import Phone
from benchmarks.report import TODAY, Report, note
from benchmarks.rig import Rig, peak_megabytes
from benchmarks.stocking import repeat_last_answers
from tests.support.processes import Server

_SHAPES = {"one room of 3,000": (1, 3_000), "100 rooms of 30": (100, 30)}
_BARE = "a bare write"
_ROUNDS = 7
_QUIET_SECONDS = 1  # Longer than a stream's pause between messages, so that no settle waits for one.


def run(rig: Rig, report: Report) -> None:
    for column, (rooms, seats) in _SHAPES.items():
        with rig.another() as own_rig:  # New servers, so that each peak of memory is this shape's own.
            _measure(own_rig, report, column, rig.size(rooms), rig.size(seats))


def _measure(rig: Rig, report: Report, column: str, rooms: int, seats: int) -> None:
    halls = {commit: _Hall(server, rooms, seats) for commit, server in rig.serve_commits().items()}
    bare = _BareHall(rig.serve("", "benchmarks.bare_broadcast"), rooms * seats, like=halls[TODAY])
    sides: dict[str, _Hall | _BareHall] = {**halls, _BARE: bare}

    def roll_in(hall: _Hall | _BareHall) -> Callable[[], float]:
        return lambda: rig.wait_for(hall.roll())

    try:
        for side in sides.values():
            rig.wait_for(side.open())
        gc.freeze()  # Or the load would stop to search all those phones for garbage.
        waits = rig.in_turns({name: roll_in(side) for name, side in sides.items()}, _ROUNDS)
    finally:
        for side in sides.values():
            rig.wait_for(side.close())
    report.add_commits("the wait", column, waits, "ms")
    report.add_ratio("the wait, to a bare write to as many sockets", column, waits[TODAY], waits[_BARE])
    report.add("peak memory", column, f"{peak_megabytes(halls[TODAY].server):.0f} MB")
    for commit, hall in halls.items():
        note(f"Failed requests and streams, {commit}: {hall.trouble}")


@asynccontextmanager
async def _after_a_lull() -> AsyncIterator[None]:
    """The load collects no garbage meanwhile. That would stop every phone at once, for up to 400 ms."""
    gc.disable()
    try:
        await asyncio.sleep(_QUIET_SECONDS)
        yield
    finally:
        gc.enable()


class _Hall:
    def __init__(self, server: Server, rooms: int, seats: int) -> None:
        self.server, self.trouble = server, Trouble()
        self._seats, self._has_bets = seats, False
        self.rooms = [DiceRoom([server.port], self.trouble) for _ in range(rooms)]

    async def open(self) -> None:
        await asyncio.gather(*(room.open(self._seats) for room in self.rooms))

    async def roll(self) -> float:
        """Gives the milliseconds of the settles. Betting is slow and is not timed, so it is played once."""
        await (self._repeat_bets() if self._has_bets else self._bet())
        async with _after_a_lull():
            started = time.perf_counter()
            told_at = max(await asyncio.gather(*(room.settle() for room in self.rooms)))
        for room in self.rooms:
            room.check_roll()
        return (told_at - started) * 1_000

    async def close(self) -> None:
        await asyncio.gather(*(room.close() for room in self.rooms))

    async def _bet(self) -> None:
        """Everyone bets at once, and is shown that all have."""
        await asyncio.gather(*(room.bet() for room in self.rooms))
        await asyncio.gather(
            *(phone.counts(len(room.phones)) for room in self.rooms for phone in room.phones)
        )
        self._has_bets = True

    async def _repeat_bets(self) -> None:
        await asyncio.to_thread(repeat_last_answers, str(self.server.settings["database_url"]))


class _BareHall:
    """The same phones, on a server that only copies bytes to them."""

    def __init__(self, server: Server, phones: int, like: _Hall) -> None:
        self._host = Browser(server.port, Trouble())
        self._phones = [Phone(Browser(server.port, Trouble()), "/any") for _ in range(phones)]
        self._like, self._prompt = like, 0

    async def open(self) -> None:
        for phone in self._phones:
            await phone.watch()

    async def roll(self) -> float:
        """Sends everyone a real phone's last seat and state, under a new prompt. Gives the milliseconds."""
        like = self._like.rooms[0].phones[0]
        self._prompt += 1
        state = re.sub(rb'(?<="prompt":\{"number":)\d+', b"%d" % self._prompt, like.state)
        async with _after_a_lull():
            told = asyncio.gather(*(phone.reaches(self._prompt) for phone in self._phones))
            started = time.perf_counter()
            await self._host.send(b"POST /\r\n\r\n%b\n\n%b\n\n" % (like.seat, state))
            told_at = max(await told)
        if any((phone.seat, phone.state) != (like.seat, state) for phone in self._phones):
            raise RuntimeError("A phone did not get the bare write whole.")
        return (told_at - started) * 1_000

    async def close(self) -> None:
        self._host.close()
        await asyncio.gather(*(phone.close() for phone in self._phones))
