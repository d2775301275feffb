"""The least that telling a crowd can cost: each POST's body is written to every stream."""

import asyncio
import sys
from typing import cast

import uvloop

_HEARTBEAT_SECONDS = 5  # Phones give up on a silent stream.

viewers: set[asyncio.WriteTransport] = set()


class Connection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.WriteTransport, transport)

    def data_received(self, data: bytes) -> None:
        if b"/stream " in data:
            viewers.add(self._transport)
            head = b"HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n"
            self._transport.write(head + _chunk(b"event: state\ndata: {}\n\n"))
            return
        if data.startswith(b"POST"):
            _broadcast(data.partition(b"\r\n\r\n")[2])
        self._transport.write(b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n")

    def connection_lost(self, _: Exception | None) -> None:
        viewers.discard(self._transport)


def _broadcast(message: bytes) -> None:
    chunk = _chunk(message)
    for viewer in viewers:
        viewer.write(chunk)


def _chunk(message: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(message), message)


async def serve(port: int) -> None:
    await asyncio.get_running_loop().create_server(Connection, "127.0.0.1", port, backlog=2_048)
    while True:
        await asyncio.sleep(_HEARTBEAT_SECONDS)
        _broadcast(b": ping\n\n")


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[sys.argv.index("--port") + 1])))
