"""The messages of an event stream, as bytes."""

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic_core import to_json

MEDIA_TYPE = "text/event-stream"
END = "end"
HEARTBEAT = KEEPALIVE_COMMENT

# OpenAPI 3.2 calls this `itemSchema`. In 3.1 it can only be an extension.
OPENAPI_CONTENT = {
    MEDIA_TYPE: {
        "x-itemSchema": {
            "type": "object",
            "required": ["event", "id", "data"],
            "properties": {
                "event": {"type": "string", "enum": ["state", "move", "deleted"]},
                "id": {"type": "string", "pattern": f"^([0-9]+|{END})$"},
                "data": {"type": "string", "contentMediaType": "application/json"},
            },
        }
    }
}


def state(view: object, message_id: int | str) -> bytes:
    return format_sse_event(event="state", id=str(message_id), data_str=to_json(view).decode())


def move(event: str, version: int) -> bytes:
    return format_sse_event(event="move", id=str(version), data_str=event)


def deleted(id: str) -> bytes:
    return format_sse_event(event="deleted", id=END, data_str=to_json({"id": id}).decode())


def retry(seconds: int) -> bytes:
    return format_sse_event(retry=seconds * 1_000)
