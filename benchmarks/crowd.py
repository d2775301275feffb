"""From sending a settle until the last of 3,000 phones knows its own score."""

import asyncio
import gc
import re
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Generic, TypeVar

from benchmarks.browser import Browser, Trouble
from benchmarks.live_quiz import TeamQuiz
from benchmarks.live_rooms import DiceRoom
from benchmarks.phones import Phone
from benchmarks.report import TODAY, Report, note
from benchmarks.rig import Rig, peak_megabytes
from benchmarks.stocking import repeat_last_answers, repeat_last_round
from tests.support.processes import Server

R = TypeVar("R", DiceRoom, TeamQuiz)

_SHAPES = {"one room of 3,000": (1, 3_000), "100 rooms of 30": (100, 30)}
_BARE = "a bare write"
_ROUNDS = 7
_QUIET_SECONDS = 0.6  # Longer than a stream's pause between messages, so that no settle waits for one.


def run(rig: Rig, report: Report) -> None:
    for game, halls_of in {"dice": _dice_halls, "quiz": _quiz_halls}.items():
        for shape, (rooms, seats) in _SHAPES.items():
            with rig.another() as own_rig:  # New servers, so that each peak of memory is this column's own.
                _measure(
                    own_rig, report, f"{game}, {shape}", halls_of(own_rig, rig.size(rooms), rig.size(seats))
                )


def _dice_halls(rig: Rig, rooms: int, seats: int) -> "dict[str, _Hall[Any]]":
    return {commit: _DiceHall(server, rooms, seats) for commit, server in rig.serve_commits().items()}


def _quiz_halls(rig: Rig, rooms: int, seats: int) -> "dict[str, _Hall[Any]]":
    """The other commit may have no quiz."""
    return {TODAY: _QuizHall(rig.serve(rig.new_database()), rooms, seats)}


def _measure(rig: Rig, report: Report, column: str, halls: "dict[str, _Hall[Any]]") -> None:
    bare = _BareHall(rig.serve("", "benchmarks.bare_broadcast"), like=halls[TODAY])
    sides: dict[str, _Hall[Any] | _BareHall] = {**halls, _BARE: bare}

    def round_in(hall: _Hall[Any] | _BareHall) -> Callable[[], float]:
        return lambda: rig.wait_for(hall.play_round())

    try:
        for side in sides.values():
            rig.wait_for(side.open())
        gc.freeze()  # Or the load would stop to search all those phones for garbage.
        waits = rig.in_turns({name: round_in(side) for name, side in sides.items()}, _ROUNDS)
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


class _Hall(ABC, Generic[R]):
    """Answering is slow and is not timed, so it is played once, and then repeated in the database."""

    ROOM: type[R]

    def __init__(self, server: Server, rooms: int, seats: int) -> None:
        self.server, self.trouble = server, Trouble()
        self.rooms: list[R] = [self.ROOM([server.port], self.trouble) for _ in range(rooms)]
        self.phones, self._seats, self._has_answers = rooms * seats, seats, False
        self._database_url = str(server.settings["database_url"])

    async def open(self) -> None:
        await asyncio.gather(*(room.open(self._seats) for room in self.rooms))

    @abstractmethod
    async def play_round(self) -> float:
        """Gives the wait, in milliseconds."""

    async def close(self) -> None:
        await asyncio.gather(*(room.close() for room in self.rooms))

    async def _settle(self) -> float:
        async with _after_a_lull():
            started = time.perf_counter()
            told_at = max(await asyncio.gather(*(room.settle() for room in self.rooms)))
        for room in self.rooms:
            room.check()
        return (told_at - started) * 1_000


class _DiceHall(_Hall[DiceRoom]):
    ROOM = DiceRoom

    async def play_round(self) -> float:
        if self._has_answers:
            await asyncio.to_thread(repeat_last_answers, self._database_url)
        else:
            await asyncio.gather(*(room.bet() for room in self.rooms))
            await asyncio.gather(
                *(phone.counts(len(room.phones)) for room in self.rooms for phone in room.phones)
            )
        self._has_answers = True
        return await self._settle()


class _QuizHall(_Hall[TeamQuiz]):
    ROOM = TeamQuiz

    async def play_round(self) -> float:
        """The longer of two waits: for the marks, and for the winnings."""
        waits = [await self._play_prompt(), await self._play_prompt()]
        self._has_answers = True
        return max(waits)

    async def _play_prompt(self) -> float:
        await asyncio.gather(*(room.open_prompt() for room in self.rooms))
        if self._has_answers:
            await asyncio.to_thread(repeat_last_round, self._database_url)
        else:
            await asyncio.gather(*(room.answer() for room in self.rooms))
        return await self._settle()


class _BareHall:
    """The same phones, on a server that only copies bytes to them."""

    def __init__(self, server: Server, like: _Hall[Any]) -> None:
        self._host = Browser(server.port, Trouble())
        self._phones = [Phone(Browser(server.port, Trouble()), "/any") for _ in range(like.phones)]
        self._like, self._prompt = like, 0

    async def open(self) -> None:
        for phone in self._phones:
            await phone.watch()

    async def play_round(self) -> float:
        """Sends everyone a real phone's last seat and state, under a new prompt. Gives the milliseconds."""
        like = self._like.rooms[0].phones[0]
        self._prompt += 1
        state = re.sub(rb'(?<="prompt":\{"number":)\d+', b"%d" % self._prompt, like.state)
        state = state.replace(b'"prompt":null', b'"prompt":{"number":%d,"answered":0}' % self._prompt)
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
