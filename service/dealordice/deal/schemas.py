"""The shapes of games, their events, and the lists of formats and bankers."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from dealordice.deal.moves import Phase
from dealordice.deal.rules import Decision, Verdict
from dealordice.engine.schemas import EventBase, GameBase, NextAfter, Token
from dealordice.validation.fields import Money, about

BankerToken = Annotated[str, about("For a `human` banker's offers. Shown only this once.")]


class DealRules(TypedDict):
    """The game's own copy of its rules."""

    format: str
    currency: str
    rounds: Annotated[list[int], about("The cases opened before each offer.")]
    banker: str
    banker_options: dict[str, Any]
    swap: Annotated[bool, about("Whether the last two cases may be swapped.")]
    columns: Annotated[int, about("The width of the grid of cases.")]
    whole_offers: Annotated[bool, about("Whether built-in bankers offer whole units, as they do in yen.")]
    play_out: Annotated[
        bool, about("Whether cases go on being opened after a deal. A shared board's always do.")
    ]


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


class OfferFields(TypedDict):
    round: int
    amount: Money
    label: str | None


class RoundOffer(OfferFields):
    accepted: Annotated[bool | None, about("Null while it is on the table.")]


class DealResult(TypedDict):
    outcome: Decision
    winnings: Money
    swapped: Annotated[bool, about("After a swap, `held` means the new case everywhere.")]
    held_amount: Money
    held_label: str | None
    other_amount: Annotated[Money | None, about("The other closed case's prize, when there is just one.")]
    other_label: str | None
    verdict: Annotated[
        Verdict, about("The winnings against the held case after a deal, else the last offer.")
    ]


class BoardFields(TypedDict):
    rules: DealRules
    cases: list[Case]
    prizes: Annotated[list[BoardPrize], about("The board, ascending.")]
    held_case: int | None
    round: Annotated[int, about("From 1.")]
    left_to_open: Annotated[int, about("In this round; 0 outside the phase `open`.")]
    offer: Annotated[Money | None, about("The amount on the table.")]


class DealGame(GameBase, BoardFields):
    """A game of Deal or No Deal."""

    phase: Phase
    offers: Annotated[list[RoundOffer], about("Each round's offer so far, up to any deal.")]
    later_offers: Annotated[list[OfferFields], about("What the banker would have offered, after the deal.")]
    result: Annotated[DealResult | None, about("Null until the game is finished.")]


class CreatedDealGame(DealGame):
    token: Token
    banker_token: NotRequired[BankerToken]


class OpenedCase(TypedDict):
    number: int
    amount: Money
    label: str | None


class PickEvent(EventBase):
    type: Literal["pick"]
    case: int
    client_seed: str


class OpenEvent(EventBase):
    type: Literal["open"]
    cases: list[OpenedCase]


class OfferEvent(EventBase):
    type: Literal["offer"]
    round: int
    amount: Money
    label: str | None


class DecisionEvent(EventBase):
    type: Literal["decision"]
    deal: bool


class SwapEvent(EventBase):
    type: Literal["swap"]
    swap: bool
    held_case: int


class LaterOfferEvent(EventBase, OfferFields):
    type: Literal["later_offer"]


class FinishEvent(EventBase):
    type: Literal["finish"]


class RevealEvent(EventBase):
    type: Literal["reveal"]
    case: int
    amount: Money
    label: str | None


class UndoEvent(EventBase):
    type: Literal["undo"]
    case: int


DealEvent = Annotated[
    PickEvent
    | OpenEvent
    | OfferEvent
    | DecisionEvent
    | SwapEvent
    | LaterOfferEvent
    | FinishEvent
    | RevealEvent
    | UndoEvent,
    Field(discriminator="type"),
]


class DealEventPage(TypedDict):
    items: list[DealEvent]
    next_after: NextAfter


class DealTranscript(TypedDict):
    game: DealGame
    events: list[DealEvent]


class FormatEntry(TypedDict):
    name: str
    description: str
    prizes: list[Money]
    currency: str
    rounds: list[int]
    banker: str
    swap: bool
    columns: int


class FormatList(TypedDict):
    items: list[FormatEntry]


class BankerEntry(TypedDict):
    name: str
    description: str
    options: Annotated[dict[str, Any], about("The JSON Schema of its `banker_options`.")]


class BankerList(TypedDict):
    items: list[BankerEntry]
