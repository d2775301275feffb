"""Finds the rooms whose time has come. Every process runs one; the room's lock lets exactly one act."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from prometheus_client import Counter, Histogram

from dealordice.background import RETRY_SECONDS, log_failure
from dealordice.engine import clock
from dealordice.errors import RoomNotFound
from dealordice.rooms import store
from dealordice.rooms.timing.moves import Acted
from dealordice.storage.database import Database

_LOOK_SECONDS = 0.25  # Nothing that a room plans is nearer than a second, so each time is seen in advance.
_NEW_PER_LOOK = 200

_ACTS = Counter("dealordice_clock_acts", "What rooms' clocks did, and `error` where they could not.", ["act"])
_LATENESS = Histogram(
    "dealordice_clock_late_seconds",
    "How long after its time each was done.",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.3, 1, 3, 10, 60),
)


class RoomClock:
    def __init__(self, database: Database, keep_time: Callable[[str, str], Awaitable[Acted | None]]) -> None:
        """`keep_time` is given a room's kind and id, and does whatever is due there."""
        self._database = database
        self._keep_time = keep_time
        # A task for each room, so that none waits for another.
        self._busy: dict[str, asyncio.Task[None]] = {}

    async def look(self) -> float:
        """Start on every room that is due before the next look. Returns the seconds until that."""
        until, most = clock.in_seconds(_LOOK_SECONDS), len(self._busy) + _NEW_PER_LOOK
        for room_id, kind, due_at in await self._database.read(partial(store.due, until=until, limit=most)):
            if room_id not in self._busy:
                self._busy[room_id] = asyncio.create_task(self._attend(kind, room_id, due_at))
        return _LOOK_SECONDS

    async def close(self) -> None:
        for task in (tasks := list(self._busy.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _attend(self, kind: str, room_id: str, due_at: str) -> None:
        try:
            # Timers may fire a millisecond early, and the room would then wait for the next look.
            await asyncio.sleep(min(_LOOK_SECONDS, -clock.seconds_since(due_at)) + 0.002)
            if acted := await self._keep_time(kind, room_id):
                _ACTS.labels(acted.what).inc()
                _LATENESS.observe(acted.late_seconds)
        except RoomNotFound:
            pass  # It was deleted meanwhile.
        except Exception as error:
            _ACTS.labels("error").inc()
            log_failure(f"The clock of room {room_id[:8]}", error)
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            del self._busy[room_id]
