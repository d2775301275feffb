"""Writes to a chunked response as uvicorn's `send` does, but with no middleware and no waiting."""

from uvicorn.protocols.http.httptools_impl import RequestResponseCycle

from dealordice.server.uvicorn_internals.connections import Connection


class ChunkOutlet:
    __slots__ = ("_connection", "_cycle")

    def __init__(self, cycle: RequestResponseCycle, connection: Connection) -> None:
        self._cycle, self._connection = cycle, connection

    @property
    def ready(self) -> bool:
        cycle = self._cycle
        over = cycle.response_complete or cycle.disconnected
        return bool(cycle.chunked_encoding) and not over and not cycle.flow.write_paused

    def write(self, piece: bytes) -> None:
        # A crowd's system calls cost much less back to back than between the making of its messages.
        self._connection.write_soon(b"%x\r\n%b\r\n" % (len(piece), piece))
