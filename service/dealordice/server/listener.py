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
    """Accepts every connection that is waiting, each time that it gets a turn.

    In a crowd, each turn of the loop that a connection spends here is as long as an old client's whole wait.
    """

    def __init__(
        self, sock: socket.socket, new_protocol: Callable[[], asyncio.Protocol], at_once: int
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._socket = sock
        self._new_protocol = new_protocol
        self._at_once = at_once
        # Accepted, but not yet counted against the limit on connections. Each holds an open file.
        self._starting = 0
        sock.setblocking(False)
        self._accepting = self._loop.create_task(self._accept_forever())

    def close(self) -> None:
        self._accepting.cancel()
        with suppress(NotImplementedError):
            self._loop.remove_reader(self._socket)  # At once, since uvicorn closes the socket next.

    async def wait_closed(self) -> None:
        await asyncio.wait([self._accepting])

    async def _accept_forever(self) -> None:
        while True:
            try:
                await self._accept_until_failure()
            except OSError as error:
                # Any other failure is one client's, such as a phone that left while it was waiting.
                if error.errno in _OUT_OF_RESOURCES:
                    logger.warning("New connections must wait: %s.", error.strerror)
                    await asyncio.sleep(_RETRY_SECONDS)

    async def _accept_until_failure(self) -> None:
        failure: asyncio.Future[None] = self._loop.create_future()

        def on_readable() -> None:
            try:
                self._accept_all_waiting()
            except OSError as error:
                self._loop.remove_reader(self._socket)
                failure.set_exception(error)

        try:
            self._loop.add_reader(self._socket, on_readable)
        except NotImplementedError:  # Windows' proactor can wait for a connection only by accepting it.
            while True:
                await asyncio.sleep(0)  # An accept that fails at once must not keep the loop to itself.
                client, _ = await self._loop.sock_accept(self._socket)
                self._start(client)
                self._accept_all_waiting()
        await failure

    def _accept_all_waiting(self) -> None:
        with suppress(BlockingIOError):
            while self._starting < self._at_once:
                self._start(self._socket.accept()[0])

    def _start(self, client: socket.socket) -> None:
        """Begins at once, as Python 3.12's eager tasks do. An ordinary task would wait for the next turn."""
        connecting = self._connect(client)

        def resume(_: object = None) -> None:
            with suppress(StopIteration):
                connecting.send(None).add_done_callback(resume)

        resume()

    async def _connect(self, client: socket.socket) -> None:
        self._starting += 1
        try:
            client.setblocking(False)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._loop.connect_accepted_socket(self._new_protocol, client)
        except OSError:  # The client has gone already.
            client.close()
        finally:
            self._starting -= 1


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
