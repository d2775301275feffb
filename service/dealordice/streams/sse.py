"""The messages of an event stream, as bytes."""

from collections.abc import Iterable

from fastapi.sse import KEEPALIVE_COMMENT, format_sse_event
from pydantic_core import to_json

from dealordice.engine.kind import Kind, S, Saved
from dealordice.storage.records import EventRow

END = "end"
HEARTBEAT = KEEPALIVE_COMMENT
MESSAGE_SCHEMA = {
    "type": "object",
    "required": ["event", "id", "data"],
    "properties": {
        "event": {"type": "string", "enum": ["state", "move", "deleted"]},
        "id": {"type": "string", "pattern": f"^([0-9]+|{END})$"},
        "data": {"type": "string", "contentMediaType": "application/json"},
    },
}


def state(kind: Kind[S], game: Saved[S]) -> bytes:
    message_id = END if game.state.finished else str(game.version)
    return format_sse_event(event="state", id=message_id, data_str=to_json(kind.view(game)).decode())


def moves(events: Iterable[EventRow]) -> bytes:
    return b"".join(
        format_sse_event(event="move", id=str(event.version), data_str=event.body) for event in events
    )


def deleted(game_id: str) -> bytes:
    return format_sse_event(event="deleted", id=END, data_str=to_json({"id": game_id}).decode())
