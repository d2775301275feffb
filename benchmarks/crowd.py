"""From sending a settle until the last of 3,000 phones knows its own balance."""

import asyncio
import gc
import re
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from benchmarks.browser import Browser, Trouble
from benchmarks.live_rooms import DiceRoom, in_lanes
from benchmarks.load import get
from benchmarks.memory import megabytes
from benchmarks.phones import FetchingPhone, Phone
from benchmarks.release import RELEASE, serve_release
from benchmarks.rig import Rig, in_turns, show_ratio
from benchmarks.stocking import repeat_last_answers
from tests.support.processes import Server

_ROUNDS = 11
_LANES = 64
_QUIET_SECONDS = 1  # Longer than a stream's pause between messages, so that no settle waits for one.


def run(_: Rig, kind: str = "SQLite", shapes: Sequence[tuple[int, int]] = ((1, 3_000), (100, 30))) -> None:
    for rooms, seats in shapes:
        print(f"{kind}, {rooms} room(s) of {seats:,}")
        with Rig() as rig:  # New servers, so that each peak of memory is this shape's own.
            _compare(rig, kind, rooms, seats)


def _compare(rig: Rig, kind: str, rooms: int, seats: int) -> None:
    today = _Hall(rig.serve(rig.new_database(kind)), Phone, rooms)
    release = _Hall(serve_release(rig, kind), FetchingPhone, rooms)
    bare = _BareHall(rig.serve("", "benchmarks.bare_broadcast"), rooms * seats)
    try:
        rig.wait_for(today.open(seats))
        rig.wait_for(release.open(seats))
        rig.wait_for(bare.open())
        gc.freeze()  # Or the load would stop to search all those phones for garbage.
        sides = {
            "a bare write": lambda: rig.wait_for(bare.write(like=today.rooms[0].phones[0])),
            f"release {RELEASE}": lambda: rig.wait_for(release.roll()),
            "today": lambda: rig.wait_for(today.roll()),
        }
        bare_times, release_times, today_times = in_turns(sides, _ROUNDS, "ms").values()
    finally:
        for hall in (today, release, bare):
            rig.wait_for(hall.close())
    show_ratio("release / today", release_times, today_times)
    show_ratio("today / a bare write", today_times, bare_times)
    show_ratio("today / the bare server's writing alone", today_times, bare.writing_times[-_ROUNDS:])
    for name, side in (("today", today), ("release", release)):
        peak = megabytes(side.server, "VmHWM")
        print(f"> {name}: a peak of {peak:.0f} MB. In joining, betting and settling: {side.trouble}")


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
    def __init__(self, server: Server, phone_type: type[Phone], rooms: int) -> None:
        self.server, self.trouble = server, Trouble()
        self._has_bets = False
        self.rooms = [DiceRoom([server.port], self.trouble, phone_type) for _ in range(rooms)]

    async def open(self, seats: int) -> None:
        await asyncio.gather(*(room.open(seats) for room in self.rooms))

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
        # A bet would leave its connection open, and the release's phones fetch their seats on that.
        phones = (phone for room in self.rooms for phone in room.phones)
        await in_lanes(_LANES, (phone.browser.send(get("/healthz")) for phone in phones))


class _BareHall:
    """The same phones, on a server that only copies bytes to them."""

    def __init__(self, server: Server, phones: int) -> None:
        self._host = Browser(server.port, Trouble())
        self._phones = [Phone(Browser(server.port, Trouble()), "/any") for _ in range(phones)]
        self._prompt = 0
        self.writing_times: list[float] = []
        """The server's own milliseconds. The phones share one core, and may take longer to read it all."""

    async def open(self) -> None:
        for phone in self._phones:
            await phone.watch()

    async def write(self, like: Phone) -> float:
        """Sends everyone that phone's last seat and state, under a new prompt. Gives the milliseconds."""
        self._prompt += 1
        state = re.sub(rb'(?<="prompt":\{"number":)\d+', b"%d" % self._prompt, like.state)
        async with _after_a_lull():
            told = asyncio.gather(*(phone.reaches(self._prompt) for phone in self._phones))
            started = time.perf_counter()
            seconds = await self._host.send(b"POST /\r\n\r\n%b\n\n%b\n\n" % (like.seat, state))
            told_at = max(await told)
        self.writing_times.append(float(seconds) * 1_000)
        if any((phone.seat, phone.state) != (like.seat, state) for phone in self._phones):
            raise RuntimeError("A phone did not get the bare write whole.")
        return (told_at - started) * 1_000

    async def close(self) -> None:
        self._host.close()
        await asyncio.gather(*(phone.close() for phone in self._phones))
