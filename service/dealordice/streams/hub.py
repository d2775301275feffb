"""Tells viewers of each change. The database is the only source, so nodes need no other link.

Nothing is queued for a viewer. One that falls behind reads what it missed from the feed, when it is ready.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager, suppress

from prometheus_client import Gauge

from dealordice.errors import Unavailable
from dealordice.streams import sse
from dealordice.streams.channel import Channel
from dealordice.streams.downloads import Downloads
from dealordice.streams.feed import Feed, Latest

POLL_SECONDS = 0.2
POLL_SHARE = 0.02  # With very many channels, poll less often rather than take more of the time.
HEARTBEAT_SECONDS = 5  # Missing one is how a screen learns that its network has gone silent.

OPEN_STREAMS = Gauge("dealordice_open_streams", "Event streams now open.", multiprocess_mode="livesum")


class Streams:
    def __init__(self, downloads: Downloads, limit: int) -> None:
        self._downloads = downloads
        self._limit = limit
        self._viewers = 0
        self._channels: dict[str, Channel] = {}
        self._closed = False

    async def follow(self, feed: Feed, id: str, seen: int | None = None) -> AsyncGenerator[bytes]:
        """What was missed since the version `seen`, the latest state, and then each change."""
        latest = await feed.latest(id)
        with self._subscription(feed, id, latest) as channel:
            version = latest.version if seen is None else seen
            while True:
                if latest is channel.latest and channel.update and channel.update.after == version:
                    yield channel.update.messages
                elif version >= latest.version:
                    yield latest.message
                else:
                    async with aclosing(self._downloads.pace(_catch_up(feed, id, version, latest))) as pieces:
                        async for piece in pieces:
                            yield piece
                if latest.final:
                    return
                version = latest.version
                while channel.latest.version <= version:
                    if channel.farewell is not None:
                        yield channel.farewell
                        return
                    await channel.woken.wait()
                    if channel.latest.version <= version and channel.farewell is None:
                        yield sse.HEARTBEAT
                latest = channel.latest

    def notify(self, id: str) -> None:
        """It may have changed."""
        if channel := self._channels.get(id):
            channel.refresh()

    def close(self) -> None:
        """End every stream. Clients reconnect to another node, or to this one once it is back."""
        self._closed = True
        for channel in self._channels.values():
            channel.close()

    async def poll_forever(self) -> None:
        """Notice the changes made through other processes."""
        while True:
            started = time.thread_time()
            with suppress(Unavailable):
                await self._poll()
            await asyncio.sleep(max(POLL_SECONDS, (time.thread_time() - started) / POLL_SHARE))

    async def beat_forever(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for channel in self._channels.values():
                channel.wake_viewers()

    @contextmanager
    def _subscription(self, feed: Feed, id: str, latest: Latest) -> Iterator[Channel]:
        if self._closed or self._viewers >= self._limit:
            raise Unavailable("This server takes no more streams just now. Retry shortly, or poll instead.")
        channel = self._channels.setdefault(id, Channel(feed, id, latest))
        self._viewers += 1
        channel.viewers += 1
        try:
            with OPEN_STREAMS.track_inprogress():
                yield channel
        finally:
            self._viewers -= 1
            channel.viewers -= 1
            if not channel.viewers:
                del self._channels[id]

    async def _poll(self) -> None:
        by_feed: defaultdict[Feed, list[Channel]] = defaultdict(list)
        for channel in self._channels.values():
            by_feed[channel.feed].append(channel)
        for feed, channels in by_feed.items():
            versions = await feed.versions([channel.id for channel in channels])
            for channel in channels:
                if versions.get(channel.id) != channel.latest.version:
                    channel.refresh()


async def _catch_up(feed: Feed, id: str, version: int, latest: Latest) -> AsyncGenerator[bytes]:
    async for messages in feed.missed(id, version, latest.version):
        yield messages
    yield latest.message
