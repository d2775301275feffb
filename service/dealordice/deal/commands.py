"""The body of each move, and what it asks of the rules."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, StrictBool, model_validator

from dealordice.deal import moves
from dealordice.deal.bankers.guard import MAX_OFFER
from dealordice.deal.bankers.registry import BUILT_IN, create_banker
from dealordice.deal.formats import MAX_PRIZES, Prize
from dealordice.deal.moves import MoveType
from dealordice.deal.rule_fields import CaseNumber
from dealordice.deal.rules import Game
from dealordice.engine.commands import MoveRequest
from dealordice.engine.kind import Json
from dealordice.errors import InvalidChoice
from dealordice.money import CENTS
from dealordice.moves import Move
from dealordice.validation.errors import blaming
from dealordice.validation.fields import Cents, ClientSeed, Hundredths, Label, RequestModel, about


def _distinct(cases: list[int]) -> list[int]:
    if len(set(cases)) < len(cases):
        raise InvalidChoice("A case is listed twice. List each once.", "repeated")
    return cases


REQUESTS: dict[str, type["DealRequest"]] = {}
"""The request of each move in `MOVES`, by its action."""


class DealRequest(MoveRequest):
    def __init_subclass__(cls, move: MoveType | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if move:
            cls.action, REQUESTS[move.action] = move.action, cls

    @classmethod
    def replay(cls, game: Game, event: Json) -> Move[Game]:
        """Make the move that an event records. By default the event has the request's own fields."""
        return cls.model_validate({name: event[name] for name in cls.model_fields}).apply(game)

    def apply(self, game: Game) -> Move[Game]:
        raise NotImplementedError


class PickRequest(DealRequest, move=moves.PICK):
    case: Annotated[CaseNumber, about("The case to keep.", 7)]
    client_seed: ClientSeed = None

    def apply(self, game: Game) -> Move[Game]:
        with blaming("/case"):
            return game.pick(self.case, self.client_seed)


class OpenRequest(DealRequest, move=moves.OPEN):
    """Send either `cases` or `case`."""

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

    @classmethod
    def replay(cls, game: Game, event: Json) -> Move[Game]:
        return cls(cases=[case["number"] for case in event["cases"]]).apply(game)

    def apply(self, game: Game) -> Move[Game]:
        with blaming("/case" if self.case else "/cases"):
            return game.open([self.case] if self.case else self.cases or [])


class _RecordedOffer(RequestModel):
    amount: Annotated[int, Hundredths(high=MAX_OFFER // CENTS)]
    label: Label | None


class OfferRequest(DealRequest, move=moves.OFFER):
    """Empty, unless you are a human banker."""

    model_config = ConfigDict(json_schema_extra={"examples": [{}]})

    amount: Annotated[Cents | None, about("A human banker's offer.")] = None
    label: Annotated[Label | None, about("What to call that offer, if it is not plain money.")] = None

    @classmethod
    def replay(cls, game: Game, event: Json) -> Move[Game]:
        if game.rules.banker in BUILT_IN:
            return cls().apply(game)
        offer = _RecordedOffer(amount=event["amount"], label=event["label"])
        return game.offer(Prize(offer.amount, offer.label))

    def apply(self, game: Game) -> Move[Game]:
        """A built-in banker's offer. offers.py has the other bankers'."""
        game.require(self.action)
        return game.offer(Prize(create_banker(game.rules).offer(game.situation())))


class DecisionRequest(DealRequest, move=moves.DECISION):
    deal: Annotated[StrictBool, about("True takes the offer and ends the game.", False)]

    def apply(self, game: Game) -> Move[Game]:
        return game.decide(self.deal)


class SwapRequest(DealRequest, move=moves.SWAP):
    swap: Annotated[StrictBool, about("True takes the other closed case.", False)]

    def apply(self, game: Game) -> Move[Game]:
        return game.swap(self.swap)
