"""The rules. A move returns a new game or raises a refusal; nothing here has a side effect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from dealordice.chuck_a_luck.tables import NUMBER, TABLES, Dice
from dealordice.errors import GameFinished, InsufficientFunds, InvalidRequest
from dealordice.fairness import Seeds

Phase = Literal["bet", "finished"]
Outcome = Literal["quit", "broke", "roll_limit"]

DEFAULT_BALANCE = 10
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

    def roll(
        self, bets: Sequence[Bet], client_seed: str | None = None, pointer: str = "/bets/{}/kind"
    ) -> Self:
        self._require_in_play()
        kinds = TABLES[self.table].bets
        for index, bet in enumerate(bets):
            if bet.kind not in kinds:
                detail = f"The {self.table} table takes only these bets: {', '.join(kinds)}."
                raise InvalidRequest(pointer.format(index), detail)
        if sum(bet.amount for bet in bets) > self.balance:
            raise InsufficientFunds(CANNOT_AFFORD)

        seeds, rolls = self.seeds.with_client(client_seed), self.rolls + 1
        first, second, third = seeds.draws(nonce=rolls, bounds=(6, 6, 6))
        dice = (first + 1, second + 1, third + 1)
        roll = Roll(
            dice, tuple(bets), tuple([bet.amount * kinds[bet.kind].pays(dice, bet.number) for bet in bets])
        )
        balance = self.balance + roll.net
        outcome: Outcome | None = (
            "broke" if balance == 0 else "roll_limit" if rolls == self.roll_limit else None
        )
        return replace(self, seeds=seeds, rolls=rolls, last_roll=roll, balance=balance, outcome=outcome)

    def quit(self) -> Self:
        self._require_in_play()
        return replace(self, outcome="quit")

    def _require_in_play(self) -> None:
        if self.finished:
            raise GameFinished

    def role_for(self, action: str) -> Literal["player"]:
        return "player"

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def phase(self) -> Phase:
        return "finished" if self.finished else "bet"

    @property
    def actions(self) -> tuple[str, ...]:
        return () if self.finished else ("bets", "rolls", "quit")
