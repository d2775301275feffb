"""How late the clock is, with 500 rooms on autopilot at its default pace."""

import asyncio
import gc
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from benchmarks.browser import Browser, Trouble
from benchmarks.cpu import cpu_seconds
from benchmarks.load import DEAL, DICE, post
from benchmarks.phones import data_of
from benchmarks.piloted_room import Deadline, PilotedRoom
from benchmarks.rig import DATABASES, Rig
from benchmarks.stocking import SeatedRoom, copy_room, seated_room
from dealordice.rooms.requests import DEFAULT_ANSWER_SECONDS, DEFAULT_STEP_SECONDS
from tests.support.processes import Server

_SEATS, _ANSWERING = 30, 10
_STARTING_SECONDS = (
    DEFAULT_ANSWER_SECONDS  # The length of a roll, so that rolls are spread evenly ever after.
)
# Time for the last room of cases to pick, open three, make an offer and settle it.
_MEASURED_SECONDS = 5 * DEFAULT_STEP_SECONDS + DEFAULT_ANSWER_SECONDS + 1


def run(_: Rig, rooms: int = 500) -> None:
    for kind in DATABASES:
        print(f"{kind}, {rooms} rooms of {_SEATS}, in which {_ANSWERING} answer", flush=True)
        with Rig() as rig:  # Rooms left on autopilot would disturb the next database's turn.
            _measure(rig, kind, rooms)


def _measure(rig: Rig, kind: str, count: int) -> None:
    url, trouble = rig.new_database(kind), Trouble()
    server = rig.serve(url)
    cases = copy_room(url, seated_room(server, DEAL, _SEATS, closed=True), count // 2)
    dice = copy_room(url, seated_room(server, DICE, _SEATS, closed=True), count // 2)
    closed = [room for pair in zip(cases, dice, strict=True) for room in pair]
    rooms = [
        PilotedRoom(server.port, trouble, room, _ANSWERING) for room in rig.wait_for(_rematch(server, closed))
    ]
    deadlines = rig.wait_for(_play(server, rooms))

    actions = Counter(deadline.action for deadline in deadlines)
    print(f"  {len(deadlines):,} deadlines: {', '.join(f'{n:,} {action}' for action, n in actions.items())}")
    answers, late = sum(room.answers for room in rooms), sum(room.late_answers for room in rooms)
    print(f"  {answers:,} answers, and {late:,} that came after the settle. {trouble}")
    print(f"> acted on: {lateness([each.acted_at - each.due_at for each in deadlines])}")
    print(
        f"> heard by the screen: {lateness([each.heard_at - each.due_at for each in deadlines])}", flush=True
    )


def lateness(seconds: Sequence[float]) -> str:
    steps = [late / DEFAULT_STEP_SECONDS for late in seconds]
    in_time = sum(late <= 0.1 for late in steps) / len(steps)
    percentiles = statistics.quantiles(steps, n=100, method="inclusive")
    return (
        f"{in_time:.2%} within a tenth of a step. In steps, the median is {percentiles[49]:.3f}, "
        f"the 99th percentile {percentiles[98]:.3f} and the worst {max(steps):.3f}"
    )


async def _rematch(server: Server, rooms: Sequence[SeatedRoom]) -> list[SeatedRoom]:
    """Copies share their draws, but each rematch has its own."""
    rematches = []
    with closing(Browser(server.port, Trouble())) as host:
        for room in rooms:
            made = data_of(await host.send(post(f"{room.path}/rematch", {}, room.host)))
            rematches.append(room._replace(path=f"{room.path.rpartition('/')[0]}/{made['id']}"))
    return rematches


async def _play(server: Server, rooms: Sequence[PilotedRoom]) -> list[Deadline]:
    """Gives the deadlines that fell while all the rooms were running."""

    async def start(room: PilotedRoom, place: int) -> None:
        await asyncio.sleep(_STARTING_SECONDS * place / len(rooms))
        await room.start()

    try:
        await asyncio.gather(*(room.watch() for room in rooms))
        gc.freeze()  # Or the load would stop to search all those phones for garbage.
        await asyncio.gather(*(start(room, place) for place, room in enumerate(rooms)))
        since, cpu_before = time.time(), cpu_seconds(server.process.pid)
        until = since + _MEASURED_SECONDS
        await asyncio.sleep(_MEASURED_SECONDS)
        busy = (cpu_seconds(server.process.pid) - cpu_before) / _MEASURED_SECONDS
        print(f"  the server used {busy:.0%} of its core")
        await asyncio.gather(*(room.passes(until) for room in rooms))
    finally:
        await asyncio.gather(*(room.close() for room in rooms))
    return [deadline for room in rooms for deadline in room.deadlines if since <= deadline.due_at <= until]
