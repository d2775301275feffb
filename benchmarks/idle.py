"""The CPU of a server that nobody is using, with 100,000 stored rooms and with none."""

import statistics
import time
from datetime import UTC, datetime, timedelta

import psutil
import psycopg

from benchmarks.cpu import cpu_seconds
from benchmarks.load import DEAL, DICE
from benchmarks.rig import DATABASES, Rig, show_ratio
from benchmarks.stocking import copy_room, seated_room

_ROUNDS, _ROUND_SECONDS = 5, 5
_SEATS = 2


def run(_: Rig, rooms: int = 100_000) -> None:
    for kind in DATABASES:
        print(f"{kind}, {rooms:,} rooms", flush=True)
        with Rig() as full, Rig() as empty:  # Two rigs, so that each side has a PostgreSQL of its own.
            urls = stocked(full, kind, rooms), empty.new_database(kind)
            pids = {"the server": [full.serve(urls[0]).process.pid, full.serve(urls[1]).process.pid]}
            if kind == "PostgreSQL":
                pids[kind] = [_postmaster(url) for url in urls]
            _compare(pids)


def stocked(rig: Rig, kind: str, rooms: int) -> str:
    """Half are finished, a quarter were abandoned, and a quarter are homework that is due next week."""
    url, next_week = rig.new_database(kind), (datetime.now(UTC) + timedelta(days=7)).isoformat()
    with rig.serve(url) as server:
        originals = [
            seated_room(server, DEAL, _SEATS, closed=True),
            seated_room(server, DICE, _SEATS, closed=True),
            seated_room(server, DICE, _SEATS),
            seated_room(server, DEAL, _SEATS, mode="apart", ends_at=next_week),
        ]
    for room in originals:
        copy_room(url, room, rooms // len(originals) - 1)
    return url


def _compare(pids: dict[str, list[int]]) -> None:
    """Each name has the full side's process and then the empty side's. All are read over the same seconds."""
    rounds = [_busy([pid for pair in pids.values() for pid in pair]) for _ in range(_ROUNDS + 1)]
    del rounds[0]  # It was for warming up.
    for name, pair in pids.items():
        full, empty = ([busy[pid] for busy in rounds] for pid in pair)
        print(
            f"  {name}: {statistics.median(full):.3%} of a core, and {statistics.median(empty):.3%} if empty"
        )
        show_ratio(f"CPU of {name}, full / empty", full, empty)
    if len(pids) > 1:
        sides = zip(*pids.values(), strict=True)
        full, empty = ([sum(busy[pid] for pid in side) for busy in rounds] for side in sides)
        show_ratio("CPU of both, full / empty", full, empty)


def _busy(pids: list[int]) -> dict[int, float]:
    """Each one's share of a core, for a round."""
    before = {pid: cpu_seconds(pid) for pid in pids}
    time.sleep(_ROUND_SECONDS)
    return {pid: (cpu_seconds(pid) - before[pid]) / _ROUND_SECONDS for pid in pids}


def _postmaster(url: str) -> int:
    """The parent of all PostgreSQL's processes."""
    with psycopg.connect(url) as connection:
        return int(psutil.Process(connection.info.backend_pid).ppid())
