"""Fills in an endpoint's arguments from a request, as people really send it.

An endpoint or a dependency is an async function. It may take path, header and query parameters, or one
model for the whole query; one model for the body; the request; and other dependencies, which are called
first and are not cached. Any other signature is refused when its route is declared.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NoReturn

from fastapi import Request, params
from fastapi._compat import field_annotation_is_sequence
from fastapi.dependencies.models import Dependant
from pydantic import BaseModel, ValidationError
from starlette.types import Receive, Scope

from dealordice.errors import BodyTooLarge, InvalidRequest, MalformedJson
from dealordice.validation.decode import decode_json
from dealordice.validation.errors import REPEATED_DETAIL, invalid_request, pointer_to

MAX_BODY_BYTES = 64 * 1024


class ApiRequest(Request):
    def __init__(self, scope: Scope, receive: Receive, max_body_bytes: int) -> None:
        super().__init__(scope, receive)
        self._max_body_bytes = max_body_bytes
        self.raw_headers: dict[bytes, bytes] = dict(scope["headers"])

    def check(self) -> None:
        """Refuse what can be refused before any of the body is read."""
        if int(self.raw_headers.get(b"content-length", 0)) > self._max_body_bytes:
            raise BodyTooLarge
        if self.scope["query_string"]:
            self._check_query()

    async def json_object(self) -> dict[str, Any]:
        body, more = bytearray(), True
        while more:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                raise MalformedJson("The connection closed before the body ended. Send it again.")
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > self._max_body_bytes:
                raise BodyTooLarge
        # A larger limit is for one long string. A million small values would take long enough to delay moves.
        if len(body) > MAX_BODY_BYTES and body.count(b",") > MAX_BODY_BYTES // 2:
            raise BodyTooLarge
        fields = decode_json(bytes(body))
        if not isinstance(fields, dict):
            raise InvalidRequest(
                "", "The body must be a JSON object, in curly brackets.", "wrong_type", expected="object"
            )
        return fields

    def _check_query(self) -> None:
        seen: set[str] = set()
        for name, _ in self.query_params.multi_items():
            if self.method == "POST":
                raise InvalidRequest(
                    pointer_to(name), "Send fields in the JSON body, not in the URL.", "not_allowed"
                )
            if name in seen:
                raise InvalidRequest(pointer_to(name), REPEATED_DETAIL, "repeated")
            seen.add(name)


def body_limit_of(dependant: Dependant) -> int:
    """A body's model may set its own, as `max_body_bytes`."""
    model = dependant.body_params[0].field_info.annotation if dependant.body_params else None
    return getattr(model, "max_body_bytes", MAX_BODY_BYTES)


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
    if reason := _why_it_cannot_be_called(function, dependant):
        raise TypeError(f"ApiRoute cannot call {function}, because {reason}. See {__name__}.")
    return function  # type: ignore[no-any-return]


def _why_it_cannot_be_called(function: Any, dependant: Dependant) -> str | None:
    headers, query, body = dependant.header_params, dependant.query_params, dependant.body_params
    if not (inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(function.__call__)):
        return "it is not a plain async function"
    if len(body) > 1 or not all(_is_model(field) and _is_plain_json(field) for field in body):
        return "its body is not one JSON model"
    if any(map(_is_model, headers)) or any(map(_is_list, [*headers, *query])):
        return "a header or a query parameter has several values"
    filled = {field.name for field in [*dependant.path_params, *headers, *query, *body]}
    filled |= {inner.name for inner in dependant.dependencies if inner.name} | set(_request_names(dependant))
    if unfilled := inspect.signature(function).parameters.keys() - filled:
        return f"nothing here fills in {', '.join(sorted(unfilled))}"
    return None


def _is_model(field: Any) -> bool:
    annotation = field.field_info.annotation
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _is_plain_json(field: Any) -> bool:
    return type(field.field_info) is params.Body and not field.field_info.embed


def _is_list(field: Any) -> bool:
    return field_annotation_is_sequence(field.field_info.annotation)


def _request_names(dependant: Dependant) -> list[str]:
    return [name for name in (dependant.request_param_name, dependant.http_connection_param_name) if name]


def _readers(dependant: Dependant) -> list[tuple[str, Callable[[ApiRequest], Any]]]:
    def from_path(field: Any) -> Callable[[ApiRequest], Any]:
        return lambda request: _as_parameter(field, request.scope["path_params"][field.alias])

    def from_header(field: Any) -> Callable[[ApiRequest], Any]:
        name, absent = field.alias.lower().encode(), _when_absent(field)
        return lambda request: (
            _as_parameter(field, request.raw_headers[name].decode("latin-1"))
            if name in request.raw_headers
            else absent()
        )

    def from_query(field: Any) -> Callable[[ApiRequest], Any]:
        if _is_model(field):
            return lambda request: _as_model(field, dict(request.query_params))
        name, absent = field.alias, _when_absent(field)
        return lambda request: (
            _as_parameter(field, request.query_params[name]) if name in request.query_params else absent()
        )

    return [
        *((field.name, from_path(field)) for field in dependant.path_params),
        *((field.name, from_header(field)) for field in dependant.header_params),
        *((field.name, from_query(field)) for field in dependant.query_params),
        *((name, lambda request: request) for name in _request_names(dependant)),
    ]


def _when_absent(field: Any) -> Callable[[], Any]:
    def refuse() -> NoReturn:
        raise invalid_request([{"type": "missing", "loc": (field.alias,), "msg": ""}])

    default = field.default
    return refuse if field.field_info.is_required() else lambda: default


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
