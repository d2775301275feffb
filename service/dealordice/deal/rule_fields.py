"""The fields with which people choose a board, its rounds and its banker."""

import json
from dataclasses import replace
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    PlainValidator,
    StrictBool,
    ValidationError,
)

from dealordice.cases.bankers.guard import failure
from dealordice.cases.bankers.registry import configure, strategies
from dealordice.cases.prizes import MAX_PRIZES, MIN_PRIZES, Prize
from dealordice.cases.terms import HUMAN
from dealordice.deal.formats import CUSTOM, Rules, choose_board, with_rounds
from dealordice.errors import InvalidChoice, InvalidRequest
from dealordice.validation.errors import blame, blaming, invalid_request
from dealordice.validation.fields import (
    Cents,
    Currency,
    Hundredths,
    Label,
    Name,
    RequestModel,
    Whole,
    about,
)

# These have no minor unit in the Unicode CLDR of Babel 2.19. The list is fixed here because CLDR changes it,
# and one seed must give the same offers on every install.
WHOLE_CURRENCIES = frozenset({
    "ADP", "AFN", "ALL", "BIF", "BYR", "CLP", "COP", "DJF", "ESP", "GNF", "HUF", "IDR", "IQD", "IRR", "ISK",
    "ITL", "JPY", "KMF", "KPW", "KRW", "LAK", "LBP", "LUF", "MGA", "MGF", "MMK", "MRO", "PYG", "RWF", "SLL",
    "SOS", "STD", "SYP", "TMM", "TRL", "UGX", "UYI", "VND", "VUV", "XAF", "XOF", "XPF", "YER", "ZMK", "ZWD",
})  # fmt: skip

CaseNumber = Annotated[int, Whole(1, MAX_PRIZES)]


class LabelledPrize(RequestModel):
    amount: Cents
    label: Annotated[Label | None, about("Names the prize in sentences and on boards.", "A weekend away")] = (
        None
    )


def _read_prize(value: object) -> Prize:
    if isinstance(value, dict):
        labelled = LabelledPrize.model_validate(value)
        return Prize(labelled.amount, labelled.label)
    return Prize(Hundredths().read(value))


def _plain_json(options: dict[str, Any]) -> dict[str, Any]:
    """Bankers get ordinary numbers, and text that can be stored."""
    try:
        text = json.dumps(options, default=float, allow_nan=False, ensure_ascii=False)
        plain: dict[str, Any] = json.loads(text.encode())
    except TypeError:  # The decoder's mark for a repeated field is no number.
        raise InvalidChoice("An option is given more than once. Send each once.", "repeated") from None
    except (ValueError, RecursionError):
        raise ValueError("Send options of ordinary size, with no lone surrogate in their text.") from None
    return plain


class _OneOf:
    """openapi-generator's TypeScript client keeps only the object of an `anyOf`."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {"title": "Prize", "oneOf": handler(schema)["anyOf"]}


PrizeField = Annotated[
    Prize, PlainValidator(_read_prize, json_schema_input_type=Cents | LabelledPrize), _OneOf()
]


class RuleFields(RequestModel):
    format: Annotated[Name | None, about("One of `GET /formats`. Default: `ten-case`.", "us")] = None
    prizes: Annotated[
        Annotated[list[PrizeField], Field(min_length=MIN_PRIZES, max_length=MAX_PRIZES)] | None,
        about(
            "Your own board, in any order. With no `format`, the format is `custom` and the banker `average`."
        ),
    ] = None
    rounds: Annotated[
        Annotated[list[CaseNumber], Field(min_length=1, max_length=MAX_PRIZES)] | None,
        about(
            "The cases opened before each offer, leaving two or more. Derived for a board of another size."
        ),
    ] = None
    banker: Annotated[Name | None, about("One of `GET /bankers`. Default: the format's.", "average")] = None
    banker_options: Annotated[
        Annotated[dict[str, Any], AfterValidator(_plain_json)] | None,
        about("As the banker's `options` schema in `GET /bankers` describes."),
    ] = None
    swap: Annotated[StrictBool | None, about("Whether the last two cases may be swapped.")] = None
    play_out: Annotated[
        StrictBool | None,
        about("True goes on opening cases after a deal, to show what the banker would have offered."),
    ] = None
    currency: Annotated[
        Currency | None,
        about("Three letters. It sets how money is written, and whether offers are whole.", "EUR"),
    ] = None

    def unchecked_rules(self) -> Rules:
        """The rules, whether or not their banker is installed here."""
        if self.format == CUSTOM and self.prizes is None:
            raise InvalidRequest("/prizes", "The custom format needs a list of prizes.", "missing")
        with blaming("/format"):
            rules = choose_board(self.format, self.prizes)
        if self.rounds is not None:
            with blaming("/rounds"):
                rules = with_rounds(rules, self.rounds)
        overrides = {
            name: getattr(self, name) for name in ("banker", "banker_options", "swap", "play_out", "currency")
        }
        return replace(rules, **{name: value for name, value in overrides.items() if value is not None})

    def rules(self) -> Rules:
        rules = self.unchecked_rules()
        return with_banker_checked(replace(rules, whole_offers=rules.currency in WHOLE_CURRENCIES))


def with_banker_checked(rules: Rules) -> Rules:
    """Default options are filled in, so that a later change to them leaves the game alone."""
    if rules.banker == HUMAN:
        if rules.banker_options:
            raise InvalidRequest(
                "/banker_options", "The human banker takes no options. Leave them out.", "not_allowed"
            )
        return rules
    if rules.banker not in strategies():
        names = [*strategies(), HUMAN]
        detail = f"There is no such banker. Use one of: {', '.join(names)}."
        raise InvalidRequest("/banker", detail, "unknown_choice", choices=names)
    try:
        banker = configure(rules)
        banker.check(rules.amounts, rules.rounds)
    except ValidationError as error:
        raise invalid_request(error.errors(), under="/banker_options") from None
    except ValueError as error:
        raise blame("/banker_options", error) from None
    except Exception:
        raise failure(rules, "could not check this board", traceback=True) from None
    return replace(rules, banker_options=banker.model_dump(mode="json", by_alias=True, round_trip=True))
