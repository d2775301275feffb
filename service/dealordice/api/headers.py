"""The request headers that endpoints take, and the response headers that they describe."""

import re
import sys
from collections.abc import Container
from typing import Annotated, Any

from fastapi import Header, Request, Security
from fastapi.security import HTTPBearer
from pydantic import PlainValidator

from dealordice.engine.schemas import MAX_VERSION
from dealordice.errors import InvalidChoice
from dealordice.streams.sse import END
from dealordice.validation.fields import Whole

MAX_KEY_LENGTH = 255
_ETAG = re.compile("(0|[1-9][0-9]{0,18})(-(gzip|zstd|br|deflate))?")


def etag(version: int) -> str:
    return f'"{version}"'


def _versions(header: str) -> Container[int]:
    """The versions that a list of ETags names. Proxies that compress add W/ or a suffix."""
    tags = [tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")]
    if "*" in tags:
        return range(sys.maxsize)
    return {int(found[1]) for tag in tags if (found := _ETAG.fullmatch(tag))}


def _idempotency_key(header: str) -> str:
    key = header.strip()
    if len(key) >= 2 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if not 1 <= len(key) <= MAX_KEY_LENGTH:
        raise InvalidChoice(
            f"Send 1 to {MAX_KEY_LENGTH} characters in this header.",
            "too_long" if key else "missing",
            maximum=MAX_KEY_LENGTH,
        )
    return key


def _event_id(header: str) -> int | str | None:
    text = header.strip()
    try:
        return (text or None) if text in ("", END) else Whole(0, MAX_VERSION).read(text)
    except ValueError:
        raise ValueError(f'Send a version, or "{END}".') from None


class _Bearer(HTTPBearer):
    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        """A missing token is refused later, once the game is known to exist."""
        scheme, _, token = request.headers.get("authorization", "").strip().partition(" ")
        return (token.strip() or None) if scheme.lower() == "bearer" else None


_BEARER = _Bearer(
    scheme_name="token",
    description="A game's, host's or seat's `token`, or the `banker_token` for a human's offer. "
    "The token of the server's owner is the host's in every room, and stands in for the API key.",
)

Token = Annotated[str | None, Security(_BEARER)]
IdempotencyKey = Annotated[
    str | None,
    PlainValidator(_idempotency_key, json_schema_input_type=str),
    Header(
        alias="Idempotency-Key",
        description=f"Up to {MAX_KEY_LENGTH} characters, new for each move. "
        "A retry with the same key gets the first answer.",
    ),
]
IfMatch = Annotated[
    Any,
    PlainValidator(_versions, json_schema_input_type=str),
    Header(alias="If-Match", description="Act only if the game still has this ETag."),
]
IfNoneMatch = Annotated[
    Any,
    PlainValidator(_versions, json_schema_input_type=str),
    Header(alias="If-None-Match", description="Answer 304 if it still has this ETag."),
]
LastEventId = Annotated[
    int | str | None,
    PlainValidator(_event_id, json_schema_input_type=str),
    Header(alias="Last-Event-ID", description="The id of the last message received: a version, or `end`."),
]


def response_headers(*names: str) -> dict[str, Any]:
    descriptions = {
        "ETag": "Its version, in double quotes.",
        "Location": "Its path.",
        "Idempotent-Replayed": "`true` when this repeats the answer to an earlier request with the key.",
    }
    return {
        "headers": {name: {"description": descriptions[name], "schema": {"type": "string"}} for name in names}
    }
