"""Gives the messages of each event stream their types in the OpenAPI document."""

from typing import Any

from dealordice.rooms.kind import RoomKind
from dealordice.streams import sse

Schema = dict[str, Any]

_DELETED: Schema = {"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}}


def describe_streams(spec: Schema, kind: RoomKind[Any]) -> None:
    game, room, seat = kind.game.schemas.game, kind.schemas.room, kind.schemas.seat
    event_page = spec["components"]["schemas"][kind.game.schemas.events.__name__]
    streams = (
        ("games/{id}", game, {"state": _ref(game), "move": event_page["properties"]["items"]["items"]}),
        ("rooms/{id}", room, {"state": _ref(room)}),
        ("rooms/{id}/seat", seat, {"state": _ref(room), "seat": _ref(seat), "seat_lost": {"type": "object"}}),
    )
    for path, followed, data in streams:
        content = spec["paths"][f"/v1/{kind.name}/{path}/stream"]["get"]["responses"]["200"]["content"]
        # OpenAPI 3.2 calls this `itemSchema`. In 3.1 it can only be an extension.
        content[sse.MEDIA_TYPE]["x-itemSchema"] = _messages(
            spec, f"{followed.__name__}Messages", {**data, "deleted": _DELETED}
        )


def _messages(spec: Schema, name: str, data: dict[str, Schema]) -> Schema:
    """Generators skip extensions, so the types go into a component, which they do read."""
    spec["components"]["schemas"][name] = {
        "title": name,
        "description": "The `data` of each of the stream's messages, by its `event`.",
        "type": "object",
        "required": list(data),
        "properties": data,
    }
    return {"oneOf": [_message(event, f"#/components/schemas/{name}/properties/{event}") for event in data]}


def _message(event: str, data_ref: str) -> Schema:
    data = {"type": "string", "contentMediaType": "application/json", "contentSchema": {"$ref": data_ref}}
    return {
        "type": "object",
        "required": ["event", "id", "data"],
        "properties": {
            "event": {"const": event},
            "id": {"type": "string", "pattern": f"^([0-9]+|{sse.END})$"},
            "data": data,
        },
    }


def _ref(model: Any) -> Schema:
    return {"$ref": f"#/components/schemas/{model.__name__}"}
