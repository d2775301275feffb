"""The shapes of the answers."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from dealordice.deal.moves import Phase
from dealordice.deal.rules import Decision, Verdict
from dealordice.engine.schemas import EventBase, GameBase, NextAfter, Token
from dealordice.validation.fields import Chance, Money, about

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


Aversion = Annotated[float, Field(json_schema_extra={"format": "double"})]
Assumed = Annotated[str, about("Whose later offers were assumed. The note says if it is a stand-in.")]
BreakEven = Annotated[
    Aversion | None,
    about("The risk aversion at which the offer equals playing on, held to -5..10. Null if every one ties."),
]


class Advice(TypedDict):
    action: Annotated[Decision, about("`deal` when the offer is at least `play_on_value`.")]
    play_on_value: Annotated[
        Money, about("The sure amount that is as good as refusing and then playing best.")
    ]
    risk_aversion: Aversion
    wealth: Money
    banker: Assumed
    break_even: NotRequired[BreakEven]


class DealAnalysis(TypedDict):
    """The figures are of the prizes in play, to the cent."""

    mean: Money
    median: Money
    stdev: Annotated[Money, about("The population's standard deviation.")]
    offer: Annotated[Money, about("The offer that was weighed.")]
    chance_case_beats_offer: Annotated[Chance, about("That the held case has strictly more.")]
    quotes: Annotated[dict[str, Money], about("What each built-in banker that needs no options would offer.")]
    advice: Advice | None
    advice_note: Annotated[
        str | None, about("Why there is no advice, or where a stand-in was used. Otherwise null.")
    ]


class PastOffer(TypedDict):
    round: int
    offer: Money
    mean: Annotated[Money, about("Of the prizes that were then in play.")]


class DealGameAnalysis(DealAnalysis):
    history: Annotated[list[PastOffer], about("Each offer so far beside the mean, ready to chart.")]


class ReviewedDecision(TypedDict):
    """The figures that come from the solver are null with over 20 prizes in play."""

    round: int
    remaining: Annotated[list[Money], about("The prizes that were in play, ascending.")]
    mean: Money
    offer: Money
    choice: Annotated[Literal["deal", "no_deal", "silent"], about("Only a seat in a room can be silent.")]
    play_on_value: Money | None
    best: Decision | None
    cost: Annotated[Money | None, about("The better of the two, less the one chosen. Null for silence.")]
    break_even: BreakEven


class AversionRange(TypedDict):
    """A refusal shows an aversion of at most its break-even, and a deal of at least it."""

    at_least: Aversion | None
    at_most: Aversion | None
    consistent: Annotated[
        bool, about("False if the two cross, so that no one aversion explains every choice.")
    ]


SwapChoice = Literal["swap", "keep", "silent"]


class Review(TypedDict):
    """What each decision cost, whatever the cases turned out to hold."""

    risk_aversion: Aversion
    wealth: Money
    banker: Assumed
    given_up: Annotated[Money | None, about("The sum of the costs. Null if one could not be worked out.")]
    risk_aversion_range: AversionRange
    decisions: list[ReviewedDecision]
    note: Annotated[str | None, about("Why a figure is missing, or where a stand-in was used.")]
    swap: Annotated[
        SwapChoice | None,
        about("The answer to the final swap, or null if none was faced. Neither answer costs anything."),
    ]
