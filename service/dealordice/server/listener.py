"""Listens for connections and accepts them, which the event loops' own servers do badly in a crowd.

uvloop accepts one connection for each turn of the loop (libuv/libuv#3696), and a turn is long when thousands
of clients are busy. On Windows, one failed accept closes asyncio's listening socket (python/cpython#93821).
"""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dealordice.errors import SetupError

# The system lowers this to its own ceiling, which on Linux is net.core.somaxconn.
_BACKLOG = 65_535
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class PortTaken(SetupError):
    def __init__(self, port: int) -> None:
        super().__init__(
            f"Port {port} is taken, perhaps by another dealordice. "
            f"Stop that program, or choose another port, such as --port {port % 65_535 + 1}."
        )


def listen(host: str, port: int) -> list[socket.socket]:
    """A listening socket for each of the host's addresses: `localhost` may have two."""
    sockets: list[socket.socket] = []
    try:
        found = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        addresses = {address: family for family, _, _, _, address in found}
        for address, family in addresses.items():
            try:
                sockets.append(socket.create_server(address, family=family, backlog=_BACKLOG))
            except OSError as error:
                # A name may have an IPv6 address on a machine where IPv6 is turned off.
                unusable = error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)
                if not (unusable and family == socket.AF_INET6 and socket.AF_INET in addresses.values()):
                    raise
    except (OSError, UnicodeError) as error:
        for sock in sockets:
            sock.close()
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise PortTaken(port) from None
        raise SetupError(f"Cannot listen on {host} at port {port}: {error}.") from None
    return sockets


class Listener:
    """Accepts every connection that is waiting, each time that it gets a turn."""

    def __init__(
        self, sock: socket.socket, new_protocol: Callable[[], asyncio.Protocol], at_once: int
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._socket = sock
        self._new_protocol = new_protocol
        self._at_once = at_once
        # Accepted, but not yet counted against the limit on connections. Each holds an open file.
        self._starting: set[asyncio.Task[None]] = set()
        sock.setblocking(False)
        self._accepting = self._loop.create_task(self._accept_forever())

    def close(self) -> None:
        for task in (self._accepting, *self._starting):
            task.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])

    async def _accept_forever(self) -> None:
        while True:
            try:
                await self._accept_all_waiting()
            except OSError as error:
                if error.errno in _OUT_OF_RESOURCES:
                    logger.warning("New connections must wait: %s.", error.strerror)
                # Any other failure is one client's, such as a phone that left while it was waiting.
                await asyncio.sleep(_RETRY_SECONDS if error.errno in _OUT_OF_RESOURCES else 0)

    async def _accept_all_waiting(self) -> None:
        client, _ = await self._loop.sock_accept(self._socket)
        self._start(client)
        with suppress(BlockingIOError):
            while len(self._starting) < self._at_once:
                self._start(self._socket.accept()[0])
        while len(self._starting) >= self._at_once:
            await asyncio.wait(self._starting)

    def _start(self, client: socket.socket) -> None:
        task = self._loop.create_task(self._serve(client))
        self._starting.add(task)
        task.add_done_callback(self._starting.discard)

    async def _serve(self, client: socket.socket) -> None:
        try:
            client.setblocking(False)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._loop.connect_accepted_socket(self._new_protocol, client)
        except OSError:  # The client has gone already.
            client.close()


def new_event_loop(accepts_at_once: int, workers: int) -> asyncio.AbstractEventLoop:
    """uvicorn asks this loop for a server, and gets a Listener."""

    class EventLoop(_loop_class(workers)):  # type: ignore[misc]
        async def create_server(
            self, new_protocol: Callable[[], asyncio.Protocol], *, sock: socket.socket, **_: Any
        ) -> Listener:
            return Listener(sock, new_protocol, accepts_at_once)

    loop: asyncio.AbstractEventLoop = EventLoop()
    loop.set_exception_handler(_log_unless_a_client_left)
    return loop


def _log_unless_a_client_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The proactor logs a traceback when a client resets a connection that it is accepting or closing."""
    source = f"{context['message']} {context.get('future')}"
    routine = "IocpProactor.accept" in source or "_ProactorBasePipeTransport._call_connection_lost" in source
    if not (routine and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


def _loop_class(workers: int) -> type[asyncio.AbstractEventLoop]:
    if sys.platform == "win32":
        # Only one proactor can use a listening socket, so workers that share one need the selector.
        return asyncio.ProactorEventLoop if workers == 1 else asyncio.SelectorEventLoop
    import uvloop

    return uvloop.Loop
