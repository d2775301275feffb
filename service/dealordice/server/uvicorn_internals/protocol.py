"""uvicorn's HTTP/1.1, with a bound on all that a client can send, so that it needs no proxy in front."""

import asyncio
from typing import Any

import httptools
from uvicorn._types import ASGI3Application, ASGIReceiveCallable, ASGISendCallable, Scope
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

from dealordice.api.problems import problem_response
from dealordice.errors import HeadersTooLarge, MalformedRequest, Problem, RequestTimeout
from dealordice.paths import Paths
from dealordice.server import logs
from dealordice.server.uvicorn_internals.chunks import ChunkOutlet
from dealordice.server.uvicorn_internals.connections import Connection, Connections
from dealordice.streams.outlet import current_outlet

MAX_HEAD_BYTES = 64 * 1024  # Also for a chunk's extensions, and for the trailers.
MAX_HEADERS = 100
MAX_PIPELINED_BYTES = 64 * 1024

# The parser can't be stopped part of the way through its input, so it is given a little at a time.
_SLICE_BYTES = 1024


class BoundedProtocol(HttpToolsProtocol):
    def __init__(self, peers: Connections, paths: Paths, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._peers = peers
        self._paths = paths
        self._running: RequestResponseCycle | None = None  # `self.cycle` is the newest, which may be queued.
        self._mid_request = False
        self._head_bytes = 0  # Fed to the parser since it last gave a head, some body or a request's end.
        self._pipelined = b""  # Left unparsed while requests are queued.
        self._may_keep_alive = False
        self._refusal: Problem | None = None  # Waits for the responses that are due before it.
        self._discarding = False

    # The transport's events

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._connection = Connection(transport, self._peers, self._time_out)
        self._peers.admit(self._connection, running_requests=len(self.tasks))

    def connection_lost(self, exc: Exception | None) -> None:
        self._peers.forget(self._connection)
        self._disconnect_running()
        self._discard_input()
        self.pipeline.clear()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._discarding and not self._connection.ended:
            self._parse(self._pipelined + data)
            self._set_clock()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._connection.fall_behind()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._connection.catch_up()

    def shutdown(self) -> None:
        self._may_keep_alive = self._connection.lingers = False
        if self._running is None or self._connection.ended:
            self._connection.close()
        else:
            self._running.keep_alive = False

    # Reading requests

    def _parse(self, data: bytes) -> None:
        start = 0
        while start < len(data) and not self.pipeline:
            piece = data[start : start + min(_SLICE_BYTES, MAX_HEAD_BYTES - self._head_bytes)]
            self._head_bytes += len(piece)
            try:
                start += self._feed(piece)
            except httptools.HttpParserError:
                self._refuse(
                    HeadersTooLarge() if len(self.headers or ()) > MAX_HEADERS else MalformedRequest()
                )
                return
            if self._head_bytes >= MAX_HEAD_BYTES or len(self.headers or ()) > MAX_HEADERS:
                self._refuse(HeadersTooLarge())
                return
        self._pipelined = data[start:]
        if self.pipeline:
            self._bound_pipeline()

    def _feed(self, piece: bytes) -> int:
        """Returns how many bytes the parser took."""
        try:
            self.parser.feed_data(piece)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade()
            return int(upgrade.args[0])
        return len(piece)

    def _decline_upgrade(self) -> None:
        """The parser skips the body of a request with an Upgrade header. So parse it again without one."""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        if method == b"CONNECT":
            raise httptools.HttpParserError("CONNECT is an upgrade, whatever its headers.")
        headers = [header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn's own parser has it.
        self.parser.feed_data(_head(b"%s %s HTTP/%s\r\n" % (method, self.url, version), headers))

    def _bound_pipeline(self) -> None:
        self.flow.resume_reading()  # A socket that isn't read never tells of a disconnect.
        if len(self._pipelined) > MAX_PIPELINED_BYTES and self._running:
            # A client that pipelines must send again whatever a close leaves unanswered (RFC 9112, 9.3.2).
            self._running.keep_alive = False
            self._discard_input()
            self.pipeline.clear()

    def _discard_input(self) -> None:
        self._discarding, self._pipelined = True, b""
        self.flow.resume_reading()

    # The parser's events

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._mid_request = True

    def on_headers_complete(self) -> None:
        if len(self.headers) > MAX_HEADERS:
            raise httptools.HttpParserError("Too many headers.")
        if self.parser.should_upgrade():
            return
        super().on_headers_complete()
        self._head_bytes = 0
        self.headers = []  # Trailers land here, and must not pass for headers.
        # A response that doesn't wait for the end of its request, as a 413 doesn't, is the connection's last.
        self._may_keep_alive, self.cycle.keep_alive = self.cycle.keep_alive, False

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._head_bytes = 0

    def on_message_complete(self) -> None:
        if self.parser.should_upgrade():
            return
        super().on_message_complete()
        self._head_bytes, self._mid_request = 0, False
        self.cycle.keep_alive = self._may_keep_alive and not self.cycle.response_started

    # Answering

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._running = cycle
        cycle.transport = self._connection  # type: ignore[assignment]
        super()._start_asgi_task(cycle, self._run_app)

    async def _run_app(self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        current_outlet.set(ChunkOutlet(self._running, self._connection) if self._running else None)
        try:
            await self.app(scope, receive, send)
        except* ConnectionAbortedError:  # How the application gives up on a response that it has begun.
            self._disconnect_running()
            self._connection.reset()

    def on_response_complete(self) -> None:
        self.server_state.total_requests += 1
        self._running = None
        if self.cycle.response_complete:
            self.cycle.body.clear()  # An idle connection would keep whatever the application left unread.
        if self._connection.is_closing():
            return
        self.flow.resume_reading()
        if self.pipeline:
            self._start_asgi_task(*self.pipeline.pop())
            if self._pipelined and not self.pipeline:
                self._parse(self._pipelined)
        elif self._refusal:
            self._refuse(self._refusal)
        self._set_clock()

    def _refuse(self, problem: Problem) -> None:
        """Answer the request that is being read, after those before it, and close."""
        self._discard_input()
        running = self._running
        if running and not running.more_body:
            self._refusal = problem
            if self.pipeline and self.cycle.more_body:
                self.pipeline.popleft()
            return
        if not (running and running.response_started):
            self._write_problem(problem)
        self._disconnect_running()
        self._connection.close()

    def _write_problem(self, problem: Problem) -> None:
        response = problem_response(problem, self._paths)
        headers = [*self.server_state.default_headers, *response.raw_headers, (b"connection", b"close")]
        self._connection.write(_head(STATUS_LINE[problem.status], headers) + response.body)
        client = self.client[0] if self.client else None
        logs.log_request(route="other", status=problem.status, code=problem.code, client=client)

    def _disconnect_running(self) -> None:
        if self._running:
            self._running.disconnected = True
            self._running.message_event.set()

    # Waiting

    def _set_clock(self) -> None:
        """The timeout runs only while the server is waiting for the client."""
        if self._connection.is_closing():
            return
        if self._running and not self._running.more_body:
            self._connection.stop_waiting()
        elif self._mid_request:
            self._connection.await_request()
        elif self.cycle:
            self._connection.keep_alive()

    def _time_out(self) -> None:
        """An idle client gets no 408, since it could mistake that for the answer to its next request."""
        if self._mid_request and not self._connection.is_closing():
            self._refuse(RequestTimeout())


def _head(first_line: bytes, headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join([first_line, *(b"%s: %s\r\n" % header for header in headers), b"\r\n"])
