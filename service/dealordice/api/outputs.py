"""What a route gives when it succeeds, as the options with which FastAPI describes that."""

from typing import Any

from fastapi import Response
from fastapi.responses import PlainTextResponse

from dealordice.api.headers import response_headers
from dealordice.api.responses import XLSX
from dealordice.streams import sse

Output = dict[str, Any]

_CSV = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}
_XLSX = {200: {"content": {XLSX: {"schema": {"type": "string", "format": "binary"}}}}}
# server/openapi_streams.py describes the messages.
_EVENTS: dict[int, Any] = {200: {"content": {sse.MEDIA_TYPE: {}}}}


def returned(description: str) -> Output:
    """JSON of the type that the endpoint returns."""
    return {"response_description": description}


def json(model: Any, description: str, responses: dict[int, Any] | None = None) -> Output:
    return {"response_description": description, "response_model": model, "responses": responses or {}}


def versioned(model: Any, description: str) -> Output:
    responses = {200: response_headers("ETag"), 304: {"description": "It has not changed."}}
    return json(model, description, responses)


def moved(model: Any, what: str) -> Output:
    headers = response_headers("ETag", "Idempotent-Replayed")
    return json(model, f"The {what} after the move, which is on disk.", {200: headers})


def created(model: Any, description: str) -> Output:
    return json(model, description, {201: response_headers("Location", "ETag")}) | {"status_code": 201}


def created_once(model: Any, what: str, *header_names: str) -> Output:
    """For a POST that makes something once, and gives the same thing if it is sent again."""
    headers = response_headers(*header_names)
    again = {"model": model, "description": f"The {what} made before.", **headers}
    return json(model, f"The new {what}.", {201: headers, 200: again}) | {"status_code": 201}


def gone(description: str) -> Output:
    return {"response_description": description, "status_code": 204}


def text(description: str) -> Output:
    return {"response_description": description, "response_class": PlainTextResponse}


def csv(description: str) -> Output:
    return _not_json(description, _CSV)


def _not_json(description: str, responses: dict[int, Any]) -> Output:
    return {"response_description": description, "response_class": Response, "responses": responses}


WORKBOOK = _not_json("The workbook.", _XLSX)
STREAM = _not_json("Server-sent events.", _EVENTS)
ENDING_STREAM = STREAM | {
    "responses": _EVENTS | {204: {"description": "`Last-Event-ID` was `end`, so there is nothing more."}}
}
