"""Long responses are made a piece at a time, so that an unread one holds little and nobody waits for it."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from dealordice.errors import Unavailable

PIECE_BYTES = 32 * 1024
MAX_DOWNLOADS = 200
MAX_STARTING = 6  # With one more for the long downloads, this leaves a PostgreSQL connection free for moves.


class Downloads:
    """First pieces are made several at once, and later ones one at a time.

    So short downloads overlap, and never wait behind the long ones.
    """

    def __init__(self) -> None:
        self._open = 0
        self._starting, self._continuing = asyncio.Semaphore(MAX_STARTING), asyncio.Lock()
        self._turn = asyncio.Lock()

    async def pace(self, parts: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
        """The same bytes, in at least one piece. What fits in the first is never refused."""
        async with aclosing(parts):
            piece = await self._make_piece(self._starting, parts)
            if len(piece) < PIECE_BYTES:
                yield piece
                return
            if self._open >= MAX_DOWNLOADS:
                raise Unavailable(f"{MAX_DOWNLOADS} long downloads are under way already. Retry shortly.")
            self._open += 1
            try:
                while piece:
                    yield piece
                    piece = await self._make_piece(self._continuing, parts)
            finally:
                self._open -= 1

    async def wait_turn(self) -> None:
        """Lets one caller through for each turn of the event loop, so that moves run in between."""
        async with self._turn:
            await asyncio.sleep(0)

    async def _make_piece(
        self, limit: asyncio.Semaphore | asyncio.Lock, parts: AsyncIterator[bytes]
    ) -> bytes:
        async with limit:
            await self.wait_turn()
            return await next_piece(parts)


async def next_piece(parts: AsyncIterator[bytes]) -> bytes:
    """Shorter than PIECE_BYTES only when the parts have run out."""
    piece = b""
    async for part in parts:
        piece += part
        if len(piece) >= PIECE_BYTES:
            break
    return piece
