"""Reads JSON as people send and save it, without losing a digit."""

import json
from decimal import Decimal, InvalidOperation
from typing import Any

from dealordice.errors import MalformedJson

REPEATED = object()
"""Stands for the value of a field that an object has twice, so that validation can say where it is."""

_LONGEST_INT = 18


def _integer(text: str) -> int | Decimal:
    return int(text) if len(text) <= _LONGEST_INT else Decimal(text)


def _constant(text: str) -> None:
    raise MalformedJson(f"{text} is not a JSON number. Send digits.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        fields[name] = REPEATED if name in fields else value
    return fields


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_int=_integer, parse_constant=_constant, object_pairs_hook=_object
)


def decode_json(data: bytes | str) -> Any:
    """UTF-8, -16 or -32, with or without a byte-order mark. Nothing at all reads as an empty object."""
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        return _DECODER.decode(text) if text.strip() else {}
    except UnicodeDecodeError:
        raise MalformedJson("The text is not UTF-8 or UTF-16. Encode it as UTF-8.") from None
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at")
        raise MalformedJson(
            f"This is not JSON: {reason} at line {error.lineno}, column {error.colno}. "
            'Write one object, with its names in double quotes: {"name": 1}.'
        ) from None
    except RecursionError:
        raise MalformedJson("The JSON is nested too deeply. Flatten it.") from None
    except InvalidOperation:
        raise MalformedJson("A number's exponent is too large. Write it in plain digits.") from None
