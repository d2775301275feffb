"""HTTP with the page's time limits and retries, but cheap enough for thousands of phones on one core."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import cast

from httptools import HttpResponseParser

# These three are the page's own.
_REQUEST_LIMIT_SECONDS = 10
_SILENCE_LIMIT_SECONDS = 8
_RETRY_SECONDS = 1


@dataclass
class Trouble:
    """Counts the failures after which a browser tried again."""

    time_outs: int = 0
    silent_streams: int = 0
    server_errors: int = 0
    lost_connections: int = 0

    def __str__(self) -> str:
        counts = {
            "time-outs": self.time_outs,
            "silent streams": self.silent_streams,
            "5xx": self.server_errors,
            "lost connections": self.lost_connections,
        }
        return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count) or "none"


class Refused(RuntimeError):
    """A 4xx. Its text has the request and the response."""


class Browser:
    """Has one kept-alive connection for its requests, and another for its stream."""

    def __init__(self, port: int, trouble: Trouble) -> None:
        self._port, self._trouble = port, trouble
        self._kept_alive: _Connection | None = None

    async def send(self, request: bytes) -> bytes:
        """Gives the response's body. Any 4xx raises."""
        body: list[bytes] = []

        async def attempt() -> int:
            body.clear()
            try:
                async with asyncio.timeout(_REQUEST_LIMIT_SECONDS):
                    if self._kept_alive is None or self._kept_alive.transport.is_closing():
                        self._kept_alive = await self._connect()
                    return await self._kept_alive.send(request, body.append)
            except TimeoutError:
                self._trouble.time_outs += 1
                self.close()
                raise

        if (status := await self._until_answered(attempt)) >= 400:
            raise Refused(f"{request!r} got {status}: {b''.join(body)!r}")
        return b"".join(body)

    async def follow(self, request: bytes, on_message: Callable[[bytes], None]) -> None:
        """Reads a stream, and connects again if it is lost. It ends only by raising."""
        status = await self._until_answered(lambda: self._listen(request, on_message))
        raise RuntimeError(f"{request!r} got {status}.")

    def close(self) -> None:
        if self._kept_alive:
            self._kept_alive.transport.abort()

    async def _listen(self, request: bytes, on_message: Callable[[bytes], None]) -> int:
        unfinished, heard_at = b"", time.monotonic()

        def read(piece: bytes) -> None:
            nonlocal unfinished, heard_at
            heard_at = time.monotonic()
            *messages, unfinished = (unfinished + piece).split(b"\n\n")
            for message in messages:
                on_message(message)

        connection = await self._connect()
        ended = connection.send(request, read)
        try:
            while not ended.done():
                if (patience := heard_at + _SILENCE_LIMIT_SECONDS - time.monotonic()) <= 0:
                    self._trouble.silent_streams += 1
                    raise TimeoutError
                await asyncio.wait([ended], timeout=patience)
        finally:
            ended.cancel()
            connection.transport.abort()
        if ended.result() == 200:
            raise ConnectionError("The server ended the stream.")
        return ended.result()

    async def _until_answered(self, attempt: Callable[[], Awaitable[int]]) -> int:
        while True:
            try:
                if (status := await attempt()) < 500:
                    return status
                self._trouble.server_errors += 1
            except ConnectionError:
                self._trouble.lost_connections += 1
            except TimeoutError:
                pass  # The attempt has counted it, as a time-out or as a silent stream.
            await asyncio.sleep(_RETRY_SECONDS * random.uniform(0.5, 1.5))

    async def _connect(self) -> "_Connection":
        loop = asyncio.get_running_loop()
        _, connection = await loop.create_connection(_Connection, "127.0.0.1", self._port)
        return connection


class _Connection(asyncio.Protocol):
    """One request at a time. The parser calls `on_body` and `on_message_complete`."""

    def __init__(self) -> None:
        self._parser = HttpResponseParser(self)
        self._status: asyncio.Future[int] | None = None

    def send(self, request: bytes, read: Callable[[bytes], None]) -> asyncio.Future[int]:
        """`read` gets each piece of the body. The future gets the status, once the body has ended."""
        if self.transport.is_closing():
            raise ConnectionError("The server closed the connection.")
        self._read, self._status = read, asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._status

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, piece: bytes) -> None:
        self._read(piece)

    def on_message_complete(self) -> None:
        if self._status and not self._status.done():
            self._status.set_result(self._parser.get_status_code())

    def connection_lost(self, error: Exception | None) -> None:
        if self._status and not self._status.done():
            self._status.set_exception(ConnectionError(error))
