"""One open stream's place in its game, and what is waiting to be written to it."""

import asyncio
from collections.abc import AsyncIterator

MAX_BACKLOG = 256  # updates


class Viewer:
    def __init__(self) -> None:
        self.version = 0
        self.gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        """Done once the reader has fallen too far behind to be worth waiting for."""
        self._backlog: list[bytes] = []
        self._ended = False
        self._arrived = asyncio.Event()

    def send(self, data: bytes, *, last: bool = False) -> None:
        """Never waits, so a slow reader holds up nobody. One that is dropped can resume with no gap."""
        if self._ended:
            return
        if len(self._backlog) >= MAX_BACKLOG:
            self._ended = True
            self._backlog.clear()
            self.gone.set_result(None)
            return
        self._backlog.append(data)
        self._ended = last
        self._arrived.set()

    async def updates(self) -> AsyncIterator[bytes]:
        while self._backlog or not self._ended:
            await self._arrived.wait()
            self._arrived.clear()
            data, self._backlog = b"".join(self._backlog), []
            yield data
