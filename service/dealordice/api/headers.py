"""The request headers that routes read, and their description in OpenAPI."""

import re
import sys
from collections.abc import Container
from typing import Any

from dealordice.errors import InvalidRequest

MAX_KEY_LENGTH = 255
_ETAG = re.compile("(0|[1-9][0-9]{0,18})")


def bearer_token(authorization: str | None) -> str | None:
    scheme, _, token = (authorization or "").strip().partition(" ")
    return (token.strip() or None) if scheme.lower() == "bearer" else None


def idempotency_key(header: str | None) -> str | None:
    if header is None:
        return None
    key = header.strip()
    if len(key) >= 2 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if not 1 <= len(key) <= MAX_KEY_LENGTH:
        raise InvalidRequest("/Idempotency-Key", f"Send 1 to {MAX_KEY_LENGTH} characters in this header.")
    return key


def etag(version: int) -> str:
    return f'"{version}"'


def etag_versions(header: str) -> Container[int]:
    """The versions that an If-Match or If-None-Match names. Proxies that compress put W/ in front."""
    tags = [tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")]
    if "*" in tags:
        return range(sys.maxsize)
    return {int(found[1]) for tag in tags if (found := _ETAG.fullmatch(tag))}


def describe_header(name: str, description: str) -> dict[str, Any]:
    return {"name": name, "in": "header", "description": description, "schema": {"type": "string"}}


def describe_answer_headers(*names: str) -> dict[str, Any]:
    descriptions = {
        "ETag": "The game's version, in double quotes.",
        "Location": "The new game's path.",
        "Idempotent-Replayed": "`true` when this repeats the answer to an earlier request with the key.",
    }
    return {
        "headers": {name: {"description": descriptions[name], "schema": {"type": "string"}} for name in names}
    }


IDEMPOTENCY_KEY = describe_header(
    "Idempotency-Key",
    f"Up to {MAX_KEY_LENGTH} characters, new for each move. A retry with the same key gets the first answer.",
)
IF_MATCH = describe_header("If-Match", "Act only if the game still has this ETag.")
IF_NONE_MATCH = describe_header("If-None-Match", "Answer 304 if the game still has this ETag.")
LAST_EVENT_ID = describe_header("Last-Event-ID", "The id of the last message received: a version, or `end`.")
