"""The request fields that choose prizes, a banker and a currency, and the checks of the terms they make."""

import json
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, PlainValidator, ValidationError

from dealordice.cases.bankers.guard import failure
from dealordice.cases.bankers.registry import configure, strategies_for
from dealordice.cases.prizes import MAX_PRIZES, MAX_STOCK, Prize, StockedPrize
from dealordice.cases.terms import HUMAN, Terms
from dealordice.errors import InvalidChoice, InvalidRequest
from dealordice.validation.errors import blame, invalid_request
from dealordice.validation.fields import Cents, Currency, Hundredths, Label, RequestModel, Whole, about

T = TypeVar("T", bound=Terms)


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
    stock: Annotated[
        Annotated[int, Whole(1, MAX_STOCK)] | None,
        about("How often it can be won. Only for a room of Deal or No Deal in the mode `apart`."),
    ] = None


NO_STOCK_HERE = 'Only a room of Deal or No Deal in the mode "apart" keeps a stock. Leave "stock" out.'


def _read_stocked_prize(value: object) -> StockedPrize:
    if isinstance(value, dict):
        labelled = LabelledPrize.model_validate(value)
        return StockedPrize(Prize(labelled.amount, labelled.label), labelled.stock)
    return StockedPrize(Prize(Hundredths().read(value)))


def _read_prize(value: object) -> Prize:
    prize, stock = _read_stocked_prize(value)
    if stock:
        raise InvalidChoice(NO_STOCK_HERE, "not_allowed")
    return prize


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
StockedPrizeField = Annotated[
    StockedPrize, PlainValidator(_read_stocked_prize, json_schema_input_type=Cents | LabelledPrize), _OneOf()
]

BankerOptions = Annotated[
    Annotated[dict[str, Any], AfterValidator(_plain_json)] | None,
    about("As the banker's `options` schema in `GET /bankers` describes."),
]
PrizeCurrency = Annotated[
    Currency | None,
    about("Three letters. It sets how money is written, and whether offers are whole.", "EUR"),
]


def for_a_new_game(terms: T) -> T:
    """The terms as a game stores them, once it is sure that their banker can play."""
    return with_banker_checked(replace(terms, whole_offers=terms.currency in WHOLE_CURRENCIES))


def with_banker_checked(terms: T) -> T:
    """Default options are filled in, so that a later change to them leaves the game alone."""
    if terms.banker == HUMAN:
        if terms.banker_options:
            raise InvalidRequest(
                "/banker_options", "The human banker takes no options. Leave them out.", "not_allowed"
            )
        return terms
    if terms.banker not in (known := strategies_for(type(terms))):
        names = [*known, HUMAN]
        detail = f"There is no such banker. Use one of: {', '.join(names)}."
        raise InvalidRequest("/banker", detail, "unknown_choice", choices=names)
    try:
        banker = configure(terms)
        banker.check(terms.amounts, terms.rounds)
    except ValidationError as error:
        raise invalid_request(error.errors(), under="/banker_options") from None
    except ValueError as error:
        raise blame("/banker_options", error) from None
    except Exception:
        raise failure(terms, "could not check this board", traceback=True) from None
    return replace(terms, banker_options=banker.model_dump(mode="json", by_alias=True, round_trip=True))
