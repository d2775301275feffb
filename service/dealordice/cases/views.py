"""The cases, the prizes and the bankers as clients see them."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from dealordice.cases.bankers.registry import strategies_for
from dealordice.cases.layout import UNKNOWN, Layout, board
from dealordice.cases.terms import Terms
from dealordice.money import to_units
from dealordice.validation.fields import Money, about


class Case(TypedDict):
    number: int
    state: Literal["closed", "opened", "held"]
    amount: Annotated[
        Money | None,
        about("Null until the case is opened or the game is finished, or if it was never entered."),
    ]
    label: str | None


class BoardPrize(TypedDict):
    amount: Money
    label: str | None
    in_play: Annotated[bool, about("False once it has been opened.")]


class CasesFields(TypedDict):
    cases: list[Case]
    prizes: Annotated[list[BoardPrize], about("The board, ascending.")]
    offer: Annotated[Money | None, about("The amount on the table.")]


class OpenedCase(TypedDict):
    number: int
    amount: Money
    label: str | None


class SetupPrize(TypedDict):
    amount: Money
    label: NotRequired[str]
    stock: NotRequired[Annotated[int, about("The full stock, however much has been won.")]]


class BankerEntry(TypedDict):
    name: str
    description: str
    options: Annotated[dict[str, Any], about("The JSON Schema of its `banker_options`.")]


class BankerList(TypedDict):
    items: list[BankerEntry]


def cases_view(
    layout: Layout, terms: Terms, *, opened: Sequence[int], held: int, offer: int | None, show_all: bool
) -> CasesFields:
    """A case that was not opened keeps its secret until `show_all`. With no case held, `held` is 0."""
    cases: list[Case] = [
        {"number": number, "state": "closed", "amount": None, "label": None}
        for number in range(1, len(terms.prizes) + 1)
    ]
    for number in range(1, len(layout) + 1) if show_all else opened:
        if (place := layout[number - 1]) != UNKNOWN:
            amount, cases[number - 1]["label"] = terms.prizes[place]
            cases[number - 1]["amount"] = to_units(amount)
    for number in opened:
        cases[number - 1]["state"] = "opened"
    if held:
        cases[held - 1]["state"] = "held"
    return {
        "cases": cases,
        "prizes": [
            {"amount": to_units(amount), "label": label, "in_play": in_play}
            for (amount, label), in_play in board(layout, terms, opened)
        ],
        "offer": None if offer is None else to_units(offer),
    }


def setup_prizes(terms: Terms) -> list[SetupPrize]:
    """As they would be sent again."""
    return [
        {"amount": to_units(amount)} if label is None else {"amount": to_units(amount), "label": label}
        for amount, label in terms.prizes
    ]


def banker_entries(terms: type[Terms] = Terms) -> list[BankerEntry]:
    """Every banker but the human one."""
    return [
        BankerEntry(
            name=name,
            description=" ".join((banker.__doc__ or "").split()),
            options=banker.model_json_schema(),
        )
        for name, banker in strategies_for(terms).items()
    ]
