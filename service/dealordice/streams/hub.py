"""Tells viewers of each change. The database is the only source, so nodes need no other link."""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from prometheus_client import Gauge

from dealordice.engine.games import Games
from dealordice.engine.kind import Kind
from dealordice.errors import GameNotFound, Unavailable
from dealordice.storage.database import Database
from dealordice.storage.records import IDS_PER_POLL, Records
from dealordice.streams import sse
from dealordice.streams.viewer import Viewer

POLL_SECONDS = 0.2
POLL_SHARE = 0.02  # With very many games watched, poll less often rather than take more of the time.
HEARTBEAT_SECONDS = 15

OPEN_STREAMS = Gauge("dealordice_open_streams", "Event streams now open.", multiprocess_mode="livesum")
logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Watch:
    """One game's audience."""

    kind: Kind[Any]
    version: int  # Every viewer has been sent at least this.
    viewers: set[Viewer] = field(default_factory=set)
    stale: bool = False
    refreshing: asyncio.Task[None] | None = None


class Streams:
    def __init__(self, games: Games, database: Database, limit: int) -> None:
        self._games = games
        self._database = database
        self._limit = limit
        self._viewers: set[Viewer] = set()
        self._watches: dict[str, _Watch] = {}
        self._closed = False

    @contextmanager
    def seat(self) -> Iterator[Viewer]:
        if self._closed or len(self._viewers) >= self._limit:
            raise Unavailable("This server takes no more streams just now. Retry shortly, or poll the game.")
        viewer = Viewer()
        self._viewers.add(viewer)
        try:
            with OPEN_STREAMS.track_inprogress():
                yield viewer
        finally:
            self._viewers.remove(viewer)

    @contextmanager
    def follow(self, viewer: Viewer, kind: Kind[Any], game_id: str) -> Iterator[None]:
        """Send the viewer everything after `viewer.version`."""
        watch = self._watches.setdefault(game_id, _Watch(kind, viewer.version))
        watch.viewers.add(viewer)
        watch.version = min(watch.version, viewer.version)
        self.wake(game_id)  # There may have been a move since the viewer's first state was read.
        try:
            yield
        finally:
            watch.viewers.remove(viewer)
            if not watch.viewers:
                del self._watches[game_id]

    def wake(self, game_id: str) -> None:
        """The game may have changed."""
        if watch := self._watches.get(game_id):
            watch.stale = True
            if watch.refreshing is None or watch.refreshing.done():
                watch.refreshing = asyncio.create_task(self._refresh(game_id, watch))

    def close(self) -> None:
        """End every stream. Clients reconnect to another node, or to this one once it is back."""
        self._closed = True
        for viewer in self._viewers:
            viewer.send(b"", last=True)

    async def poll_forever(self) -> None:
        """Notice the moves made through other processes."""
        while True:
            started = time.thread_time()
            with suppress(Unavailable):
                await self._poll()
            await asyncio.sleep(max(POLL_SECONDS, (time.thread_time() - started) / POLL_SHARE))

    async def beat_forever(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for viewer in self._viewers:
                viewer.send(sse.HEARTBEAT)

    async def _poll(self) -> None:
        watched = list(self._watches)
        if not watched:
            return
        versions = await self._database.read(partial(_versions, game_ids=watched))
        for game_id in watched:
            if (watch := self._watches.get(game_id)) and versions.get(game_id) != watch.version:
                self.wake(game_id)

    async def _refresh(self, game_id: str, watch: _Watch) -> None:
        try:
            while watch.stale and watch.viewers:
                watch.stale = False
                await self._publish(game_id, watch)
        except GameNotFound:
            for viewer in watch.viewers:
                viewer.send(sse.deleted(game_id), last=True)
        except Unavailable:
            pass  # The poll will find the game still stale.
        except Exception:
            logger.exception("A stream could not be updated.")

    async def _publish(self, game_id: str, watch: _Watch) -> None:
        """Read and encode each change once, however many are watching."""
        game = await self._games.read(watch.kind, game_id)
        while behind := {viewer.version for viewer in watch.viewers if viewer.version < game.version}:
            version = min(behind)
            moves = [
                sse.moves(page) async for page in self._games.event_pages(game_id, version, game.version)
            ]
            update = b"".join([*moves, sse.state(watch.kind, game)])
            for viewer in watch.viewers:
                if viewer.version == version:
                    viewer.version = game.version
                    viewer.send(update, last=game.state.finished)
        watch.version = game.version


def _versions(records: Records, game_ids: Sequence[str]) -> dict[str, int]:
    versions: dict[str, int] = {}
    for start in range(0, len(game_ids), IDS_PER_POLL):
        versions |= records.versions(game_ids[start : start + IDS_PER_POLL])
    return versions
