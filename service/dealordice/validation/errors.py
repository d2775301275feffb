"""Turns Pydantic's validation errors into one problem, in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from dealordice.errors import InvalidChoice, InvalidRequest
from dealordice.validation.decode import REPEATED

REPEATED_DETAIL = "This is given more than once. Send it once."

_MOST_FAULTS = 20
_LONGEST_NAME = 100
_DETAILS = {
    "missing": "This field is required.",
    "extra_forbidden": "There is no such field. Check its spelling, or leave it out.",
    "string_unicode": "Remove the lone surrogate from the text or a field's name.",
    "bool_type": "Send true or false, without quotes.",
    "bool_parsing": "Send true or false.",
    "list_type": "Send a list, in square brackets.",
    "tuple_type": "Send a list, in square brackets.",
    "model_type": "Send an object, in curly brackets.",
    "dict_type": "Send an object, in curly brackets.",
    "too_short": "Send at least {min_length} in this list, not {actual_length}.",
    "too_long": "Send at most {max_length} in this list.",
    "value_error": "{error}",
}


def invalid_request(errors: Sequence[Mapping[str, Any]], under: str = "") -> InvalidRequest:
    """Values are never echoed: one that could not be read may not be writable either."""
    first, *rest = [(under + pointer_to(*error["loc"]), _detail(error)) for error in errors[:_MOST_FAULTS]]
    return InvalidRequest(*first, more=rest)


@contextmanager
def blaming(pointer: str) -> Iterator[None]:
    """Name the field whose value the rules are about to judge."""
    try:
        yield
    except InvalidChoice as refusal:
        raise InvalidRequest(pointer, str(refusal)) from None


@contextmanager
def as_value_error() -> Iterator[None]:
    """For callers in Python, who get the same plain words as the exception that they expect."""
    try:
        yield
    except ValidationError as error:
        raise ValueError(invalid_request(error.errors()).detail) from None
    except InvalidRequest as error:
        raise ValueError(error.detail) from None


def pointer_to(*path: str | int) -> str:
    names = (str(step)[:_LONGEST_NAME].encode(errors="replace").decode() for step in path)
    return "".join("/" + name.replace("~", "~0").replace("/", "~1") for name in names)


def _detail(error: Mapping[str, Any]) -> str:
    if error.get("input") is REPEATED and error["type"] != "extra_forbidden":
        return REPEATED_DETAIL
    if error["type"] in _DETAILS:
        return _DETAILS[error["type"]].format_map(error.get("ctx", {}))
    return f"{error['msg']}."
