"""The least that telling a crowd can cost: each POST's body is written to every other connection."""

import asyncio
import sys
from typing import cast

import uvloop

viewers: set[asyncio.WriteTransport] = set()


class Connection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.WriteTransport, transport)

    def data_received(self, data: bytes) -> None:
        self._transport.write(b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n")
        if b"/stream " in data:
            viewers.add(self._transport)
            self._transport.write(b"event: state\n\n")
        elif data.startswith(b"POST"):
            message = data.partition(b"\r\n\r\n")[2]
            for viewer in viewers:
                viewer.write(message)

    def connection_lost(self, _: Exception | None) -> None:
        viewers.discard(self._transport)


async def serve(port: int) -> None:
    server = await asyncio.get_running_loop().create_server(Connection, "127.0.0.1", port, backlog=2_048)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[sys.argv.index("--port") + 1])))
