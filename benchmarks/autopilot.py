"""How late the clock is, with 500 rooms on autopilot at its default pace."""

import asyncio
import gc
import time
from collections.abc import Sequence
from contextlib import closing

import psutil

from benchmarks.browser import Browser, Trouble
from benchmarks.load import DEAL, DICE, post
from benchmarks.phones import data_of
from benchmarks.piloted_room import Deadline, PilotedRoom
from benchmarks.report import Report, note
from benchmarks.rig import Rig
from benchmarks.stocking import SeatedRoom, copy_room, seated_room
from dealordice.rooms.timing.requests import DEFAULT_ANSWER_SECONDS, DEFAULT_STEP_SECONDS
from tests.support.processes import Server

_ROOMS, _SEATS, _ANSWERING = 500, 30, 10
_IN_TIME_SECONDS = 0.3
_DATABASE = "SQLite"


def run(rig: Rig, report: Report) -> None:
    url, trouble, count = rig.new_database(_DATABASE), Trouble(), rig.size(_ROOMS)
    server = rig.serve(url)
    cases = copy_room(url, seated_room(server, DEAL, _SEATS, closed=True), count // 2)
    dice = copy_room(url, seated_room(server, DICE, _SEATS, closed=True), count // 2)
    closed = [room for pair in zip(cases, dice, strict=True) for room in pair]
    rooms = [
        PilotedRoom(server.port, trouble, room, _ANSWERING) for room in rig.wait_for(_rematch(server, closed))
    ]
    pace = rig.size(DEFAULT_STEP_SECONDS), rig.size(DEFAULT_ANSWER_SECONDS)
    deadlines, busy_percent = rig.wait_for(_play(server, rooms, *pace))

    acted = share_in_time([deadline.acted_at - deadline.due_at for deadline in deadlines])
    heard = share_in_time([deadline.heard_at - deadline.due_at for deadline in deadlines])
    report.add("moves that the clock makes within 0.3 s of their time", _DATABASE, f"{acted:.1%}")
    report.add("moves that the big screen has also heard of by then", _DATABASE, f"{heard:.1%}")
    report.add("the server's use of its core", _DATABASE, f"{busy_percent:.0f}%")
    answers, late = sum(room.answers for room in rooms), sum(room.late_answers for room in rooms)
    note(f"{len(deadlines):,} moves, {answers:,} answers, and {late:,} answers that came after the settle.")
    note(f"Failed requests and streams: {trouble}")


def share_in_time(seconds_late: Sequence[float]) -> float:
    return sum(late <= _IN_TIME_SECONDS for late in seconds_late) / len(seconds_late)


async def _rematch(server: Server, rooms: Sequence[SeatedRoom]) -> list[SeatedRoom]:
    """Copies share their draws, but each rematch has its own."""
    rematches = []
    with closing(Browser(server.port, Trouble())) as host:
        for room in rooms:
            made = data_of(await host.send(post(f"{room.path}/rematch", {}, room.host)))
            rematches.append(room._replace(path=f"{room.path.rpartition('/')[0]}/{made['id']}"))
    return rematches


async def _play(
    server: Server, rooms: Sequence[PilotedRoom], step_seconds: int, answer_seconds: int
) -> tuple[list[Deadline], float]:
    """Gives the deadlines that fell while all the rooms were running, and the server's use of its core."""
    # This is time for the last room of cases to pick, open three, make an offer and settle it.
    measured_seconds = 5 * step_seconds + answer_seconds + 1
    process = psutil.Process(server.process.pid)

    async def start(room: PilotedRoom, place: int) -> None:
        # Starts are spread over the length of a roll, so that rolls are spread evenly ever after.
        await asyncio.sleep(answer_seconds * place / len(rooms))
        await room.start(step_seconds=step_seconds, answer_seconds=answer_seconds)

    try:
        await asyncio.gather(*(room.watch() for room in rooms))
        gc.freeze()  # Or the load would stop to search all those phones for garbage.
        await asyncio.gather(*(start(room, place) for place, room in enumerate(rooms)))
        since = time.time()
        until = since + measured_seconds
        process.cpu_percent()  # The next call reports on the time since this one.
        await asyncio.sleep(measured_seconds)
        busy_percent = process.cpu_percent()
        await asyncio.gather(*(room.passes(until) for room in rooms))
    finally:
        await asyncio.gather(*(room.close() for room in rooms))
    deadlines = [each for room in rooms for each in room.deadlines if since <= each.due_at <= until]
    return deadlines, busy_percent
