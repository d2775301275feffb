"""The kinds of field that requests have. Each checks its value and describes itself to OpenAPI."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import CoreSchema, core_schema

from dealordice.errors import FaultFacts, InvalidChoice, ValueKind
from dealordice.fairness import MAX_SERVER_SEED_BYTES
from dealordice.money import CENTS, MAX_PRIZE

_NUMERAL = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?\s*", re.ASCII)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SEED = f"^[ -~]{{1,{MAX_SERVER_SEED_BYTES}}}$"
_CENT = Decimal("0.01")


class RequestModel(BaseModel):
    """Optional fields default to None, so that null and absent mean the same."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def about(description: str, *examples: object) -> Any:
    """A field's documentation, for `Annotated`."""
    return Field(description=description, examples=list(examples) or None)


class Reader(ABC):
    """Put one in `Annotated` to read a field with it."""

    @abstractmethod
    def read(self, value: object) -> object: ...

    @abstractmethod
    def schema(self) -> dict[str, Any]: ...

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, Any]:
        return self.schema()


def _number_between(value: object, low: int | Decimal, high: int, kind: ValueKind) -> int | Decimal:
    """The range is checked before any conversion, because int(Decimal("1e999990")) takes half a minute."""
    if isinstance(value, float) or (isinstance(value, str) and _NUMERAL.fullmatch(value)):
        value = Decimal(str(value))
    number = value if isinstance(value, int | Decimal) and not isinstance(value, bool) else None
    if number is not None and number == number and low <= number <= high:  # NaN is unequal to itself.
        return number
    wanted = f"{'a whole number' if kind == 'integer' else 'a number'} from {low:,} to {high:,}"
    facts = FaultFacts(expected=kind, minimum=low if isinstance(low, int) else float(low), maximum=high)
    if number is not None:
        raise InvalidChoice(f"This is out of range. Send {wanted}.", "out_of_range", **facts)
    raise InvalidChoice(f"Send {wanted}, in plain digits.", "wrong_type", **facts)


@dataclass(frozen=True)
class Whole(Reader):
    low: int
    high: int

    def read(self, value: object) -> int:
        number = _number_between(value, self.low, self.high, "integer")
        if number != int(number):
            raise InvalidChoice("Send a whole number, with no fraction.", "too_precise", decimals=0)
        return int(number)

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "format": "int64", "minimum": self.low, "maximum": self.high}


@dataclass(frozen=True)
class Hundredths(Reader):
    """A number with at most two decimals, read as an integer of hundredths: for money, cents."""

    low: int | Decimal = 0
    high: int = MAX_PRIZE

    def read(self, value: object) -> int:
        number = Decimal(_number_between(value, self.low, self.high, "number"))
        if number != number.quantize(_CENT):
            raise InvalidChoice(
                "Send at most two decimals. Nothing is rounded for you.", "too_precise", decimals=2
            )
        return int(number * CENTS)

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "format": "double", "minimum": float(self.low), "maximum": self.high}


@dataclass(frozen=True)
class Real(Reader):
    low: int
    high: int

    def read(self, value: object) -> float:
        number = float(_number_between(value, self.low, self.high, "number"))
        return int(number) if number.is_integer() else number

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "format": "double", "minimum": self.low, "maximum": self.high}


@dataclass(frozen=True)
class Text(Reader):
    longest: int

    def read(self, value: object) -> str:
        if not isinstance(value, str):
            raise InvalidChoice("Send text, in double quotes.", "wrong_type", expected="string")
        if len(value) > self.longest:
            detail = f"Send at most {self.longest} characters, not {len(value):,}."
            raise InvalidChoice(detail, "too_long", maximum=self.longest)
        if found := _UNPRINTABLE.search(value):
            character = f"U+{ord(found[0]):04X}"
            detail = f"Remove the control character or lone surrogate {character}."
            raise InvalidChoice(detail, "bad_character", character=character)
        return value

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.longest}


@dataclass(frozen=True)
class _Name(Text):
    def read(self, value: object) -> str:
        return super().read(value).strip().lower()


@dataclass(frozen=True)
class _Currency(Text):
    def read(self, value: object) -> str:
        code = super().read(value).strip()
        if not re.fullmatch("[A-Za-z]{3}", code):
            raise ValueError("Send three letters, such as USD.")
        return code.upper()

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": "^ *[A-Za-z]{3} *$"}


class _Seed(Reader):
    def read(self, value: object) -> str:
        if isinstance(value, int | Decimal) and not isinstance(value, bool):
            limit = 10**MAX_SERVER_SEED_BYTES
            value = str(int(value)) if -limit < value < limit and value == int(value) else None
        if not (isinstance(value, str) and re.fullmatch(_SEED, value)):
            raise ValueError(
                f"Send 1 to {MAX_SERVER_SEED_BYTES} printable ASCII characters, or a whole number."
            )
        return value

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [{"type": "string", "pattern": _SEED}, {"type": "integer", "format": "int64"}]}


ANY_CASE = BeforeValidator(lambda name: str(name).strip().lower())

Cents = Annotated[int, Hundredths()]
Label = Annotated[str, Text(100)]
Name = Annotated[str, _Name(100)]
Currency = Annotated[str, _Currency(100)]
Seed = Annotated[str, _Seed()]
ClientSeed = Annotated[
    Annotated[str, Text(128)] | None,
    about("Your share of the draw. Send fresh random text, so that the server cannot choose it.", "alice"),
]

# In answers.
Money = Annotated[float, Field(json_schema_extra={"format": "double"})]
Int64 = Annotated[int, Field(json_schema_extra={"format": "int64"})]
Chance = Annotated[float, Field(json_schema_extra={"format": "double", "minimum": 0, "maximum": 1})]
Timestamp = Annotated[str, Field(json_schema_extra={"format": "date-time"})]
