"""Writes to a chunked response as uvicorn's `send` does, but with no middleware and no waiting."""

from uvicorn.protocols.http.httptools_impl import RequestResponseCycle


class ChunkOutlet:
    __slots__ = ("_cycle",)

    def __init__(self, cycle: RequestResponseCycle) -> None:
        self._cycle = cycle

    @property
    def ready(self) -> bool:
        cycle = self._cycle
        over = cycle.response_complete or cycle.disconnected
        return bool(cycle.chunked_encoding) and not over and not cycle.flow.write_paused

    def write(self, piece: bytes) -> None:
        self._cycle.transport.write(b"%x\r\n%b\r\n" % (len(piece), piece))
