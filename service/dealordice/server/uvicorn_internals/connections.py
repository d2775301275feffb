"""How many connections a process holds, and how long each may keep it waiting."""

import asyncio
import logging
import math
import socket
import struct
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

# Common proxies keep an idle connection for 60 s. They should be the ones to close it.
KEEP_ALIVE_SECONDS = 75
# A slow client must read this much in each timeout. The kernel may also buffer about this much for it.
MIN_READ_BYTES = 16 * 1024

_SWEEP_SECONDS = 0.25
_WARNING_SECONDS = 60
_MOST_HOLDING = 200  # So that the first of a crowd are sent their messages while the rest are being made.

logger = logging.getLogger(__name__)


class Connections:
    """One process's connections. A single sweep costs less than a timer for each request."""

    def __init__(self, limit: int, timeout: float) -> None:
        self.limit = limit
        self.timeout = timeout
        self.open: set[Connection] = set()
        # When each began to wait for its client, oldest first.
        self.unfinished: OrderedDict[Connection, float] = OrderedDict()
        self.idle: OrderedDict[Connection, float] = OrderedDict()
        # When each reader that is behind last made progress, and the bytes that it then had left.
        self.behind: dict[Connection, tuple[float, int]] = {}
        self._holding: list[Connection] = []
        self._next_sweep: asyncio.TimerHandle | None = None
        self._warned_at = -math.inf

    def admit(self, connection: "Connection", running_requests: int) -> None:
        """Running requests count against the limit too, as one may go on after its client has left."""
        if max(running_requests, len(self.open)) >= self.limit and not self._make_room():
            self._warn()
            connection.drop()
            return
        self.open.add(connection)
        connection.await_request()
        if self._next_sweep is None:
            self._sweep()

    def forget(self, connection: "Connection") -> None:
        self.open.discard(connection)
        self.behind.pop(connection, None)
        connection.stop_waiting()

    def flush_soon(self, connection: "Connection") -> None:
        """One callback serves all that were written to in this turn of the loop."""
        if not self._holding:
            asyncio.get_running_loop().call_soon(self._flush)
        self._holding.append(connection)
        if len(self._holding) >= _MOST_HOLDING:
            self._flush()

    def _flush(self) -> None:
        holding, self._holding = self._holding, []
        for connection in holding:
            connection.flush()

    def _make_room(self) -> bool:
        oldest = [next(iter(waiting.items())) for waiting in (self.unfinished, self.idle) if waiting]
        if oldest:
            self._warn()
            min(oldest, key=lambda entry: entry[1])[0].drop()
        return bool(oldest)

    def _warn(self) -> None:
        if time.monotonic() - self._warned_at >= _WARNING_SECONDS:
            self._warned_at = time.monotonic()
            logger.warning(
                "The limit of %d connections is reached, so some are being closed. "
                "It is set by DEALORDICE_MAX_CONNECTIONS and by the limit on open files.",
                self.limit,
            )

    def _sweep(self) -> None:
        loop, now = asyncio.get_running_loop(), time.monotonic()
        self._next_sweep = loop.call_later(_SWEEP_SECONDS, self._sweep) if self.open else None
        for connection in _waiting_since(self.unfinished, now - self.timeout):
            connection.time_out()
        for connection in _waiting_since(self.idle, now - KEEP_ALIVE_SECONDS):
            connection.time_out()
        for connection, (since, unsent) in list(self.behind.items()):
            if connection.unsent() <= unsent - MIN_READ_BYTES:
                self.behind[connection] = (now, connection.unsent())
            elif since <= now - self.timeout:
                connection.reset()


def _waiting_since(waiting: OrderedDict["Connection", float], moment: float) -> list["Connection"]:
    return list(takewhile(lambda connection: waiting[connection] <= moment, waiting))


class Connection:
    """One client's socket. uvicorn writes responses to it in place of the transport."""

    def __init__(
        self, transport: asyncio.Transport, peers: Connections, on_timeout: Callable[[], None]
    ) -> None:
        self.ended = False
        """Nothing more is to be written, and whatever arrives is to be thrown away."""
        self.lingers = True
        self._transport = transport
        self._peers = peers
        self._on_timeout = on_timeout
        self._held = b""
        # Any byte that the kernel won't take pauses the writer, and starts the reader's clock.
        transport.set_write_buffer_limits(high=0)
        if hasattr(socket, "TCP_NOTSENT_LOWAT"):
            self._set_option(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MIN_READ_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # The same timeout, for data in the kernel's buffer.
            self._set_option(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, math.ceil(peers.timeout * 1000))

    def await_request(self) -> None:
        """Start the clock for a request, unless it is running."""
        self._peers.idle.pop(self, None)
        self._peers.unfinished.setdefault(self, time.monotonic())

    def keep_alive(self) -> None:
        """Start the clock between requests, unless it is running."""
        self._peers.idle.setdefault(self, time.monotonic())

    def stop_waiting(self) -> None:
        self._peers.idle.pop(self, None)
        self._peers.unfinished.pop(self, None)

    def fall_behind(self) -> None:
        self._peers.behind[self] = (time.monotonic(), self.unsent())

    def catch_up(self) -> None:
        self._peers.behind.pop(self, None)

    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def write(self, data: bytes) -> None:
        """A response's head waits one turn of the loop for its body, which saves a system call."""
        if not self._held and data.startswith(b"HTTP/"):
            self.write_soon(data)
        else:
            self._held += data
            self.flush()

    def write_soon(self, data: bytes) -> None:
        """By the next turn of the loop, and ahead of whatever is written before that."""
        self._held += data
        self._peers.flush_soon(self)

    def flush(self) -> None:
        data, self._held = self._held, b""
        if data and not self.is_closing():
            self._transport.write(data)

    def is_closing(self) -> bool:
        return self.ended or self._transport.is_closing()

    def close(self) -> None:
        """Send what is written, then let the client be the one to hang up, within its time.

        Closing on a client that is still sending resets the connection, which can cost it the response.
        """
        self.flush()
        self.ended = True
        if not self.lingers:
            self.stop_waiting()
            self._transport.close()
        elif not self._transport.is_closing():
            self.await_request()
            self._transport.resume_reading()
            with suppress(OSError):
                self._transport.write_eof()

    def close_without_lingering(self) -> None:
        self.lingers = False
        self.close()

    def time_out(self) -> None:
        self._on_timeout()
        self.close_without_lingering()

    def drop(self) -> None:
        """Free the socket at once."""
        self.ended = True
        self._peers.forget(self)
        self._transport.abort()

    def reset(self) -> None:
        """Free the socket at once, and what the kernel has queued for it."""
        self._set_option(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.drop()

    def _set_option(self, level: int, option: int, value: int | bytes) -> None:
        if sock := self._transport.get_extra_info("socket"):
            with suppress(OSError):  # The client may have gone already.
                sock.setsockopt(level, option, value)
