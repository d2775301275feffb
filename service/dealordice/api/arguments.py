"""Fills in an endpoint's arguments from a request, as people really send it.

An endpoint or a dependency is an async function. It may take path and header parameters, one model for the
query, one for the body, the request, and other dependencies, which are called first and are not cached.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Request
from fastapi.dependencies.models import Dependant
from pydantic import ValidationError
from starlette.types import Receive, Scope

from dealordice.errors import BodyTooLarge, InvalidRequest, MalformedJson
from dealordice.validation.decode import decode_json
from dealordice.validation.errors import REPEATED_DETAIL, invalid_request, pointer_to

MAX_BODY_BYTES = 64 * 1024


class ApiRequest(Request):
    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self.raw_headers: dict[bytes, bytes] = dict(scope["headers"])

    def check(self) -> None:
        """Refuse what can be refused before any of the body is read."""
        if int(self.raw_headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
            raise BodyTooLarge
        if self.scope["query_string"]:
            self._check_query()

    async def json_object(self) -> dict[str, Any]:
        body, more = b"", True
        while more:
            message = await self.receive()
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

    def _check_query(self) -> None:
        seen: set[str] = set()
        for name, _ in self.query_params.multi_items():
            if self.method == "POST":
                raise InvalidRequest(pointer_to(name), "Send fields in the JSON body, not in the URL.")
            if name in seen:
                raise InvalidRequest(pointer_to(name), REPEATED_DETAIL)
            seen.add(name)


def caller_of(dependant: Dependant) -> Callable[[ApiRequest], Awaitable[Any]]:
    """Works out once what FastAPI would work out again for each request."""
    function = _checked_function(dependant)
    dependencies = [(inner.name, caller_of(inner)) for inner in dependant.dependencies]
    readers = _readers(dependant)
    body = next(iter(dependant.body_params), None)

    async def call(request: ApiRequest) -> Any:
        arguments = {}
        for name, dependency in dependencies:
            value = await dependency(request)
            if name:
                arguments[name] = value
        for name, read in readers:
            arguments[name] = read(request)
        if body:
            arguments[body.name] = _as_model(body, await request.json_object())
        return await function(**arguments)

    return call


def _checked_function(dependant: Dependant) -> Callable[..., Awaitable[Any]]:
    function: Any = dependant.call
    is_async = inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(function.__call__)
    others = dependant.cookie_params or dependant.response_param_name or dependant.background_tasks_param_name
    if others or not is_async or len(dependant.query_params) > 1 or len(dependant.body_params) > 1:
        raise TypeError(f"{function} has a signature that ApiRoute cannot call. See {__name__}.")
    return function  # type: ignore[no-any-return]


def _readers(dependant: Dependant) -> list[tuple[str, Callable[[ApiRequest], Any]]]:
    def from_path(field: Any) -> Callable[[ApiRequest], Any]:
        return lambda request: _as_parameter(field, request.scope["path_params"][field.alias])

    def from_header(field: Any) -> Callable[[ApiRequest], Any]:
        name, default = field.alias.lower().encode(), field.default
        return lambda request: (
            _as_parameter(field, request.raw_headers[name].decode("latin-1"))
            if name in request.raw_headers
            else default
        )

    def from_query(field: Any) -> Callable[[ApiRequest], Any]:
        return lambda request: _as_model(field, dict(request.query_params))

    whole_request = dependant.request_param_name, dependant.http_connection_param_name
    return [
        *((field.name, from_path(field)) for field in dependant.path_params),
        *((field.name, from_header(field)) for field in dependant.header_params),
        *((field.name, from_query(field)) for field in dependant.query_params),
        *((name, lambda request: request) for name in whole_request if name),
    ]


def _as_parameter(field: Any, text: str) -> Any:
    value, errors = field.validate(text, loc=(field.alias,))
    if errors:
        raise invalid_request(errors)
    return value


def _as_model(field: Any, fields: dict[str, Any]) -> Any:
    try:
        return field.field_info.annotation.model_validate(fields)
    except ValidationError as error:
        raise invalid_request(error.errors()) from None
