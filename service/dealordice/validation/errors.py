"""Turns Pydantic's validation errors into one problem, in plain words."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from dealordice.errors import InvalidChoice, InvalidRequest, ValueKind
from dealordice.validation.decode import REPEATED

REPEATED_DETAIL = "This is given more than once. Send it once."

_MOST_FAULTS = 20
_LONGEST_NAME = 100
_FAULTS = {
    "missing": InvalidChoice("This field is required.", "missing"),
    "extra_forbidden": InvalidChoice(
        "There is no such field. Check its spelling, or leave it out.", "unknown_field"
    ),
    "string_unicode": InvalidChoice(
        "Remove the lone surrogate from the text or a field's name.", "bad_character"
    ),
    "bool_type": InvalidChoice("Send true or false, without quotes.", "wrong_type", expected="boolean"),
    "bool_parsing": InvalidChoice("Send true or false.", "wrong_type", expected="boolean"),
    "list_type": InvalidChoice("Send a list, in square brackets.", "wrong_type", expected="array"),
    "tuple_type": InvalidChoice("Send a list, in square brackets.", "wrong_type", expected="array"),
    "model_type": InvalidChoice("Send an object, in curly brackets.", "wrong_type", expected="object"),
    "dict_type": InvalidChoice("Send an object, in curly brackets.", "wrong_type", expected="object"),
}
_EXPECTED: dict[str, ValueKind] = {
    "int_type": "integer",
    "int_parsing": "integer",
    "int_from_float": "integer",
    "float_type": "number",
    "float_parsing": "number",
    "finite_number": "number",
    "string_type": "string",
}


def invalid_request(errors: Sequence[Mapping[str, Any]], under: str = "") -> InvalidRequest:
    """Values are never echoed: one that could not be read may not be writable either."""
    faults = [(under + pointer_to(*error["loc"]), _fault(error)) for error in errors[:_MOST_FAULTS]]
    (pointer, first), *rest = faults
    return blame(pointer, first, rest)


def blame(pointer: str, error: ValueError, more: Sequence[tuple[str, InvalidChoice]] = ()) -> InvalidRequest:
    """The error as a fault of that field, with any code and facts that it has."""
    fault = _with_code(error)
    return InvalidRequest(pointer, str(fault), fault.code, more=more, **fault.facts)


@contextmanager
def blaming(pointer: str) -> Iterator[None]:
    """Name the field whose value the rules are about to judge."""
    try:
        yield
    except InvalidChoice as refusal:
        raise blame(pointer, refusal) from None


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


def _with_code(error: Exception) -> InvalidChoice:
    return error if isinstance(error, InvalidChoice) else InvalidChoice(str(error))


def _fault(error: Mapping[str, Any]) -> InvalidChoice:
    kind, sentence = error["type"], f"{error['msg']}."
    if error.get("input") is REPEATED and kind != "extra_forbidden":
        return InvalidChoice(REPEATED_DETAIL, "repeated")
    if kind in _FAULTS:
        return _FAULTS[kind]
    if kind in _EXPECTED:
        return InvalidChoice(sentence, "wrong_type", expected=_EXPECTED[kind])
    match kind, error.get("ctx"):
        case "value_error", {"error": cause}:
            return _with_code(cause)
        case "too_short", {"min_length": fewest, "actual_length": sent}:
            return InvalidChoice(
                f"Send at least {fewest} in this list, not {sent}.", "too_few", minimum=fewest
            )
        case "too_long", {"max_length": most}:
            return InvalidChoice(f"Send at most {most} in this list.", "too_many", maximum=most)
        case "string_too_long", {"max_length": most}:
            return InvalidChoice(sentence, "too_long", maximum=most)
        case "greater_than_equal", {"ge": int() | float() as least}:
            return InvalidChoice(sentence, "out_of_range", minimum=least)
        case "less_than_equal", {"le": int() | float() as most}:
            return InvalidChoice(sentence, "out_of_range", maximum=most)
    # `minimum` and `maximum` are allowed values, so only the sentence gives a bound that is not one.
    is_bound = kind.startswith(("greater_than", "less_than"))
    return InvalidChoice(sentence, "out_of_range") if is_bound else InvalidChoice(sentence)
