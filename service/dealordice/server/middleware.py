"""Pure ASGI middleware: Starlette's BaseHTTPMiddleware costs more than a move does."""

import re
import secrets
import time
from functools import partial

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dealordice.engine.access import loggable_id
from dealordice.server import logs, metrics

_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")


class Normalise:
    """Gives each path one spelling, and serves HEAD as a GET that ends at its headers."""

    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self._app, self._root = app, root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if self._root and path == self._root:
            # The page's links are relative, so they need the slash.
            await RedirectResponse(f"{path}/", 308)(scope, receive, send)
            return
        # A proxy may pass the prefix on or strip it.
        if self._root and path.startswith(f"{self._root}/"):
            path = path.removeprefix(self._root)
        if path:
            scope = {**scope, "path": path.rstrip("/") or "/"}
        if scope.get("method") == "HEAD":
            scope, send = {**scope, "method": "GET"}, partial(_send_headers_only, send)
        await self._app(scope, receive, send)


async def _send_headers_only(send: Send, message: Message) -> None:
    if message["type"] == "http.response.start":
        await send(message)
        await send({"type": "http.response.body"})


class Observe:
    """Gives each request an id, the standard headers, a log line and a place in the metrics."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        started, request_id = time.perf_counter(), _request_id(scope)
        logs.request_id.set(request_id)

        async def send_observed(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = [(b"x-request-id", request_id.encode()), (b"x-content-type-options", b"nosniff")]
                if scope["method"] == "GET" and b"cache-control" not in dict(message["headers"]):
                    # Games move, and an upgrade must not leave a browser with a mix of old and new modules.
                    added.append((b"cache-control", b"no-cache"))
                message["headers"] = [*message["headers"], *added]
                _record(scope, message["status"], time.perf_counter() - started)
            await send(message)

        await self._app(scope, receive, send_observed)


def _request_id(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return str(value.decode())
    return secrets.token_hex(8)


def _record(scope: Scope, status: int, seconds: float) -> None:
    """Only the route's pattern is kept: a raw path or query may hold anything, a token included."""
    route = getattr(scope.get("route"), "path", "other")
    short_id = loggable_id(scope.get("path_params", {}).get("id", ""))
    metrics.observe(scope["method"], route, status, seconds)
    logs.log_request(
        method=scope["method"],
        route=route,
        status=status,
        ms=round(seconds * 1000, 1),
        game=None if "/rooms/" in route else short_id,
        room=short_id if "/rooms/" in route else None,
        code=scope.get("problem"),
        client=scope["client"][0] if scope.get("client") else None,
    )
