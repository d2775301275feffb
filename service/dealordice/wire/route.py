"""A route class that reads requests as people send them."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic_core import to_json

from dealordice.errors import BodyTooLarge, InvalidRequest, MalformedJson
from dealordice.wire.decode import decode_json
from dealordice.wire.faults import REPEATED_DETAIL, pointer_to

MAX_BODY_BYTES = 64 * 1024


class JsonAnswer(Response):
    """Views are typed dictionaries that mypy has checked, so they are written without validating again."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return content if isinstance(content, bytes) else to_json(content)


class LenientRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        self.strict_content_type = False
        handle = super().get_route_handler()

        async def handle_leniently(request: Request) -> Response:
            if request.scope["query_string"]:
                _check_query(request)
            if self.body_field is not None:
                request = _DecodedRequest(request, await _read_object(request))
            return await handle(request)

        return handle_leniently


class _DecodedRequest(Request):
    """Hands FastAPI a body that is already decoded, and hides the Content-Type that it would judge it by."""

    def __init__(self, request: Request, fields: dict[str, Any]) -> None:
        scope = request.scope
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"content-type"]
        super().__init__(scope, request.receive)
        self._fields = fields

    async def body(self) -> bytes:
        return b"{}"  # FastAPI asks only whether there is one.

    async def json(self) -> dict[str, Any]:
        return self._fields


async def _read_object(request: Request) -> dict[str, Any]:
    body, more = b"", True
    while more:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise MalformedJson("The connection closed before the body ended. Send it again.")
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > MAX_BODY_BYTES:
            raise BodyTooLarge
    fields = decode_json(body)
    if not isinstance(fields, dict):
        raise InvalidRequest("", "The body must be a JSON object, in curly brackets.")
    return fields


def _check_query(request: Request) -> None:
    seen: set[str] = set()
    for name, _ in request.query_params.multi_items():
        if request.method == "POST":
            raise InvalidRequest(pointer_to(name), "Send fields in the JSON body, not in the URL.")
        if name in seen:
            raise InvalidRequest(pointer_to(name), REPEATED_DETAIL)
        seen.add(name)
