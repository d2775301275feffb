"""The rules. A move returns a new game and its event, or raises a refusal. Nothing has a side effect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from dealordice.chuck_a_luck.tables import NUMBER, TABLES, Dice
from dealordice.errors import GameFinished, InsufficientFunds, InvalidChoice
from dealordice.fairness import Seeds
from dealordice.money import CENTS
from dealordice.moves import Move
from dealordice.score import Score

Phase = Literal["bet", "finished"]
Outcome = Literal["quit", "broke", "roll_limit"]

DEFAULT_BALANCE = 10
DEFAULT_CURRENCY = "USD"
ROLL_LIMIT = 10_000
CANNOT_AFFORD = "I am sorry, you cannot bet more than your bank balance."


@dataclass(frozen=True, slots=True)
class Bet:
    amount: int
    kind: str = NUMBER
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    dice: Dice
    bets: tuple[Bet, ...]
    nets: tuple[int, ...]  # each bet's profit or loss

    @property
    def net(self) -> int:
        return sum(self.nets)


class Rolled(NamedTuple):
    number: int
    roll: Roll
    balance: int
    client_seed: str
    currency: str


class Quit(NamedTuple):
    pass


class BetNotOffered(InvalidChoice):
    def __init__(self, table: str, index: int) -> None:
        kinds = list(TABLES[table].bets)
        super().__init__(
            f"The {table} table takes only these bets: {', '.join(kinds)}.", "unknown_choice", choices=kinds
        )
        self.index = index


def place(table: str, bets: Sequence[Bet], balance: int) -> None:
    """Refuse bets that the table does not take, or that the balance does not cover."""
    for index, bet in enumerate(bets):
        if bet.kind not in TABLES[table].bets:
            raise BetNotOffered(table, index)
    if sum(bet.amount for bet in bets) > balance:
        raise InsufficientFunds(CANNOT_AFFORD)


def dice_for(seeds: Seeds, number: int, said: Dice | None = None) -> Dice:
    """The dice of the roll with this number. With entered draws, they are the dice that were `said`."""

    def draw() -> Dice:
        first, second, third = seeds.draws(nonce=number, bounds=(6, 6, 6))
        return first + 1, second + 1, third + 1

    return seeds.outcome("dice", said, draw)


def pay_out(table: str, bets: Sequence[Bet], dice: Dice) -> Roll:
    kinds = TABLES[table].bets
    return Roll(
        dice, tuple(bets), tuple([bet.amount * kinds[bet.kind].pays(dice, bet.number) for bet in bets])
    )


def outcome_after(balance: int, rolls_left: int) -> Outcome | None:
    return "broke" if balance == 0 else "roll_limit" if rolls_left == 0 else None


@dataclass(frozen=True, slots=True)
class Game:
    table: str
    seeds: Seeds
    starting_balance: int
    balance: int
    roll_limit: int = ROLL_LIMIT
    rolls: int = 0
    last_roll: Roll | None = None
    outcome: Outcome | None = None
    currency: str = DEFAULT_CURRENCY

    def roll(
        self, bets: Sequence[Bet], client_seed: str | None = None, said: Dice | None = None
    ) -> Move[Self]:
        self._require_in_play()
        place(self.table, bets, self.balance)
        seeds, rolls = self.seeds.with_client(client_seed), self.rolls + 1
        roll = pay_out(self.table, bets, dice_for(seeds, rolls, said))
        balance = self.balance + roll.net
        outcome = outcome_after(balance, rolls_left=self.roll_limit - rolls)
        after = replace(self, seeds=seeds, rolls=rolls, last_roll=roll, balance=balance, outcome=outcome)
        return Move(after, Rolled(rolls, roll, balance, seeds.client or "", self.currency))

    def quit(self) -> Move[Self]:
        self._require_in_play()
        return Move(replace(self, outcome="quit"), Quit())

    def _require_in_play(self) -> None:
        if self.finished:
            raise GameFinished

    def role_for(self, action: str) -> Literal["player"]:
        return "player"

    @property
    def score(self) -> Score:
        return Score(self.balance * CENTS, None, self.outcome)

    @property
    def roles(self) -> tuple[Literal["player"]]:
        return ("player",)

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def phase(self) -> Phase:
        return "finished" if self.finished else "bet"

    @property
    def actions(self) -> tuple[str, ...]:
        return () if self.finished else ("bets", "rolls", "quit")
