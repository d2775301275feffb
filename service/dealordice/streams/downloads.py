"""Long responses are made a piece at a time, so that an unread one holds little and nobody waits for it."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from dealordice.errors import Unavailable

PIECE_BYTES = 32 * 1024
MAX_DOWNLOADS = 200


class Downloads:
    def __init__(self) -> None:
        self._open = 0
        # Two lines, so that a short download does not wait behind the long ones.
        self._starting, self._continuing = asyncio.Lock(), asyncio.Lock()

    async def pace(self, parts: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
        """The same bytes, in at least one piece. What fits in the first is never refused."""
        async with aclosing(parts):
            piece = await _in_turn(self._starting, parts)
            if len(piece) < PIECE_BYTES:
                yield piece
                return
            if self._open >= MAX_DOWNLOADS:
                raise Unavailable(f"{MAX_DOWNLOADS} long downloads are under way already. Retry shortly.")
            self._open += 1
            try:
                while piece:
                    yield piece
                    piece = await _in_turn(self._continuing, parts)
            finally:
                self._open -= 1


async def _in_turn(line: asyncio.Lock, parts: AsyncIterator[bytes]) -> bytes:
    """One piece for each turn of the event loop, however many are downloading."""
    async with line:
        piece = await next_piece(parts)
        await asyncio.sleep(0)
    return piece


async def next_piece(parts: AsyncIterator[bytes]) -> bytes:
    """Shorter than PIECE_BYTES only when the parts have run out."""
    piece = b""
    async for part in parts:
        piece += part
        if len(piece) >= PIECE_BYTES:
            break
    return piece
