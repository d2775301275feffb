"""The shapes of the answers."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from dealordice.chuck_a_luck.rules import Outcome, Phase
from dealordice.engine.schemas import EventBase, GameBase, NextAfter, Token
from dealordice.validation.fields import Chance, Int64, about


class SettledBet(TypedDict):
    kind: str
    number: int | None
    amount: Int64
    net: Annotated[Int64, about("Its profit, or its loss as a negative number.")]


class RollFields(TypedDict):
    roll: Annotated[int, about("From 1. It is also the draw's nonce.")]
    dice: list[int]
    bets: list[SettledBet]
    net: Annotated[Int64, about("The profit or loss of all the bets.")]
    balance: Annotated[Int64, about("After this roll.")]
    client_seed: str
    message: Annotated[str, about("The roll in words, to show as they are.")]


class WinningBet(TypedDict):
    kind: str
    number: Annotated[int | None, about("Null unless the kind takes one.")]
    pays: Annotated[int, about("The profit on a stake of 1.")]


WinningBets = Annotated[
    list[WinningBet],
    about("Every bet of the table that these dice pay, placed or not, in the table's order."),
]


class DiceRoll(RollFields):
    winning_bets: WinningBets


class DiceResult(TypedDict):
    outcome: Outcome
    balance: Int64


class DiceGame(GameBase):
    """A game of Chuck-a-Luck. Its amounts are whole units."""

    phase: Phase
    table: str
    currency: str
    starting_balance: Int64
    balance: Int64
    rolls: Annotated[int, about("How many there have been.")]
    roll_limit: Annotated[int, about("The game ends after this many rolls.")]
    last_roll: DiceRoll | None
    result: Annotated[DiceResult | None, about("Null until the game is finished.")]


class CreatedDiceGame(DiceGame):
    token: Token


class RollEvent(EventBase, RollFields):
    type: Literal["roll"]


class QuitEvent(EventBase):
    type: Literal["quit"]


DiceEvent = Annotated[RollEvent | QuitEvent, Field(discriminator="type")]


class DiceEventPage(TypedDict):
    items: list[DiceEvent]
    next_after: NextAfter


class DiceTranscript(TypedDict):
    game: DiceGame
    events: list[DiceEvent]


class Payout(TypedDict):
    pays: Annotated[int, about("The profit on a stake of 1; a loss is -1.")]
    ways: Annotated[int, about("How many of the 216 rolls give it.")]


class TableBet(TypedDict):
    kind: str
    description: str
    needs_number: Annotated[bool, about("Whether a bet of this kind names a `number`.")]
    house_edge: Annotated[Chance, about("The share of each stake that is lost on average.")]
    outcomes: list[Payout]


class TableEntry(TypedDict):
    name: str
    description: str
    bets: list[TableBet]


class TableList(TypedDict):
    items: list[TableEntry]


class DiceAnalysis(TypedDict):
    """Chances of reaching the target before going broke, with `number` bets."""

    best_chance: Annotated[Chance, about("With the best stake at every roll.")]
    best_bet: Annotated[
        Int64, about("The smallest of the best stakes now; 0 if the target is already reached.")
    ]
    bold_chance: Annotated[Chance, about("Staking the balance or what is still needed, whichever is less.")]
    timid_chance: Annotated[Chance, about("Staking 1 each time.")]
