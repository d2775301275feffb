"""One game's or room's newest state, read and encoded once however many are watching."""

import asyncio
import logging
from contextlib import aclosing
from typing import NamedTuple

from dealordice.errors import NotFound, Problem, Unavailable
from dealordice.streams import sse
from dealordice.streams.downloads import PIECE_BYTES, next_piece
from dealordice.streams.feed import Feed, Latest

logger = logging.getLogger(__name__)


class Update(NamedTuple):
    """All that a viewer at the version `after` needs, to reach the latest."""

    after: int
    messages: bytes


class Channel:
    def __init__(self, feed: Feed, id: str, latest: Latest) -> None:
        self.feed, self.id, self.latest = feed, id, latest
        self.update: Update | None = None
        self.farewell: bytes | None = None
        """Once this is set, viewers send it and leave."""
        self.viewers = 0
        self.woken = asyncio.Event()
        self._stale = False
        self._refreshing: asyncio.Task[None] | None = None

    def wake_viewers(self) -> None:
        self.woken.set()
        self.woken.clear()

    def close(self, farewell: bytes = b"") -> None:
        self.farewell = farewell
        self.wake_viewers()

    def refresh(self) -> None:
        self._stale = True
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh())

    async def _refresh(self) -> None:
        try:
            while self._stale and self.viewers:
                self._stale = False
                await self._publish()
        except Unavailable:
            pass  # The next poll will find it still stale.
        except Exception as error:
            if isinstance(error, Problem) and error.status == NotFound.status:
                self.close(sse.deleted(self.id))
            else:
                logger.exception("A stream could not be updated.")

    async def _publish(self) -> None:
        after, latest = self.latest.version, await self.feed.latest(self.id)
        if latest.version <= after:
            return
        async with aclosing(self.feed.missed(self.id, after, latest.version)) as parts:
            missed = await next_piece(parts)
        # Past one piece, each viewer fetches the rest at its own pace.
        self.update = Update(after, missed + latest.message) if len(missed) < PIECE_BYTES else None
        self.latest = latest
        self.wake_viewers()
        await asyncio.sleep(self.feed.pause(self.viewers))
