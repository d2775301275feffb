"""What can be said about a position from public facts alone."""

import itertools
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from dealordice.deal.bankers.base import Situation
from dealordice.deal.bankers.registry import BUILT_IN, rounded
from dealordice.deal.formats import Rules
from dealordice.deal.odds.solver import MAX_PRIZES_IN_PLAY
from dealordice.deal.rules import Game
from dealordice.errors import InvalidChoice
from dealordice.money import format_money


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    situation: Situation
    at_offer: bool
    offer_on_table: int | None = None
    finished: bool = False
    with_history: Situation | None = None  # Only a real game has one.

    @classmethod
    def of_game(cls, game: Game) -> Self:
        at_offer = game.phase in ("offer", "decide")
        return cls(
            game.rules,
            game.situation(),
            at_offer,
            game.offer_on_table,
            game.finished,
            game.situation_with_history(),
        )

    @classmethod
    def of_remaining(cls, rules: Rules, remaining: Sequence[int]) -> Self:
        for amount in Counter(remaining) - Counter(rules.amounts):
            where = "that many times on" if amount in rules.amounts else "on"
            raise InvalidChoice(f"{format_money(amount, rules.currency)} is not {where} this board.")
        opened = len(rules.prizes) - len(remaining)
        for number, due in enumerate(itertools.accumulate(rules.rounds), 1):
            if opened <= due:
                situation = Situation(rules.amounts, tuple(sorted(remaining)), number, rules.rounds)
                return cls(rules, situation, at_offer=opened == due)
        fewest = len(rules.prizes) - sum(rules.rounds)
        raise InvalidChoice(f"These rounds end with {fewest} cases closed. List at least that many.")

    def why_no_advice(self) -> str | None:
        if self.finished:
            return "The game is finished, so there is nothing left to decide."
        if not self.at_offer:
            return "The game is between offers. Advice comes when a round's cases are open."
        if len(self.situation.remaining) > MAX_PRIZES_IN_PLAY:
            return f"Exact advice needs at most {MAX_PRIZES_IN_PLAY} prizes in play."
        return None


def median(amounts: Sequence[int]) -> int:
    return round(statistics.median(amounts))


def stdev(amounts: Sequence[int]) -> int:
    return round(statistics.pstdev(amounts))


def chance_of_more_than(offer: int, amounts: Sequence[int]) -> float:
    return sum(amount > offer for amount in amounts) / len(amounts)


def quotes(rules: Rules, situation: Situation) -> dict[str, int]:
    """The offer of each built-in strategy that needs no options."""
    simple = {name: banker for name, banker in BUILT_IN.items() if not banker.model_fields}
    return {name: rounded(banker(), rules).offer(situation) for name, banker in simple.items()}
