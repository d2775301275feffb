"""The body of each move, and what it asks of the rules."""

from typing import Annotated, Self

from pydantic import AfterValidator, ConfigDict, Field, StrictBool, model_validator

from dealordice.deal.formats import MAX_PRIZES
from dealordice.deal.rule_fields import CaseNumber
from dealordice.deal.rules import Game
from dealordice.engine.commands import MoveRequest
from dealordice.moves import Move
from dealordice.validation.errors import blaming
from dealordice.validation.fields import Cents, ClientSeed, Label, about


def _distinct(cases: list[int]) -> list[int]:
    if len(set(cases)) < len(cases):
        raise ValueError("A case is listed twice. List each once.")
    return cases


class PickRequest(MoveRequest):
    action = "pick"

    case: Annotated[CaseNumber, about("The case to keep.", 7)]
    client_seed: ClientSeed = None

    def apply(self, game: Game) -> Move[Game]:
        with blaming("/case"):
            return game.pick(self.case, self.client_seed)


class OpenRequest(MoveRequest):
    """Send either `cases` or `case`."""

    action = "open"
    model_config = ConfigDict(json_schema_extra={"examples": [{"cases": [1, 8, 5]}]})

    cases: Annotated[
        Annotated[list[CaseNumber], Field(min_length=1, max_length=MAX_PRIZES), AfterValidator(_distinct)]
        | None,
        about("Several cases, opened all or none."),
    ] = None
    case: Annotated[CaseNumber | None, about("One case.")] = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.cases is None) == (self.case is None):
            raise ValueError('Send one of "case" and "cases": {"case": 3} or {"cases": [3, 7]}.')
        return self

    def apply(self, game: Game) -> Move[Game]:
        with blaming("/case" if self.case else "/cases"):
            return game.open([self.case] if self.case else self.cases or [])


class OfferRequest(MoveRequest):
    """Empty, unless you are a human banker."""

    action = "offer"
    model_config = ConfigDict(json_schema_extra={"examples": [{}]})

    amount: Annotated[Cents | None, about("A human banker's offer.")] = None
    label: Annotated[Label | None, about("What to call that offer, if it is not plain money.")] = None


class DecisionRequest(MoveRequest):
    action = "decision"

    deal: Annotated[StrictBool, about("True takes the offer and ends the game.", False)]

    def apply(self, game: Game) -> Move[Game]:
        return game.decide(self.deal)


class SwapRequest(MoveRequest):
    action = "swap"

    swap: Annotated[StrictBool, about("True takes the other closed case.", False)]

    def apply(self, game: Game) -> Move[Game]:
        return game.swap(self.swap)
