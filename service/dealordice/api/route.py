"""A route class that reads requests as people send them."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from dealordice.errors import BodyTooLarge, InvalidRequest, MalformedJson
from dealordice.validation.decode import decode_json
from dealordice.validation.errors import REPEATED_DETAIL, invalid_request, pointer_to

MAX_BODY_BYTES = 64 * 1024

_Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class JsonResponse(Response):
    """Views are typed dictionaries that mypy has checked, so they are written without validating again."""

    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return content if isinstance(content, bytes) else to_json(content)


class LenientRoute(APIRoute):
    """An endpoint with a body takes just `(request, body)`, and returns a Response.

    FastAPI describes such a route, but this class calls it. FastAPI would judge the body by its Content-Type
    and round its numbers, and its dependency solver costs more than the database does.
    """

    def admit(self, request: Request) -> None:
        """Raise to refuse a request before its body is read."""

    def get_route_handler(self) -> _Handler:
        handle = super().get_route_handler() if self.body_field is None else self._body_handler()

        async def handle_checked(request: Request) -> Response:
            self.admit(request)
            if request.scope["query_string"]:
                _check_query(request)
            return await handle(request)

        return handle_checked

    def _body_handler(self) -> _Handler:
        parameters = inspect.signature(self.endpoint).parameters
        if list(parameters) != ["request", "body"] or self.dependencies:
            raise TypeError(f"{self.name} must take (request, body), and have no dependencies.")
        model: type[BaseModel] = parameters["body"].annotation

        async def handle(request: Request) -> Response:
            try:
                body = model.model_validate(await _read_object(request))
            except ValidationError as error:
                raise invalid_request(error.errors()) from None
            answer: Response = await self.endpoint(request, body)
            return answer

        return handle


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
