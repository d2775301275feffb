"""The exact chance of reaching a target with number bets, by policy iteration."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dealordice.chuck_a_luck.tables import ALL_ROLLS, NUMBER, outcomes

MAX_TARGET = 1_000
_EQUALLY_GOOD = 1 - 1e-12  # Chances this close differ only by float noise.

Chances = NDArray[np.float64]
Stakes = NDArray[np.intp]
Odds = list[tuple[int, float]]


@dataclass(frozen=True, slots=True)
class Plans:
    """Each array is indexed by the balance, from 0 to the target."""

    best_bets: Stakes
    best: Chances
    bold: Chances
    timid: Chances


def solve(table: str, target: int) -> Plans:
    odds = [(pays, ways / len(ALL_ROLLS)) for pays, ways in outcomes(table, NUMBER).items()]
    balances = np.arange(target + 1)
    # To stake more than is needed wins no more and loses more, so the bold stake is also the largest to try.
    bold_stakes = np.minimum(balances, target - balances)
    bold = _evaluate(bold_stakes, odds)

    stakes, chances = bold_stakes, bold
    while True:
        best_stakes, one_roll_ahead = _improve(chances, bold_stakes, odds)
        improves = one_roll_ahead * _EQUALLY_GOOD > _after_a_roll(chances, balances, stakes, odds)
        if not improves.any():
            return Plans(best_stakes, chances, bold, _evaluate(np.minimum(bold_stakes, 1), odds))
        stakes = np.where(improves, best_stakes, stakes)
        chances = _evaluate(stakes, odds)


def _evaluate(stakes: Stakes, odds: Odds) -> Chances:
    """The chances when each balance always makes its given stake: one linear equation a balance."""
    target = len(stakes) - 1
    playing = np.arange(1, target)
    equations = np.eye(target + 1)
    for pays, chance in odds:
        equations[playing, np.minimum(playing + pays * stakes[playing], target)] -= chance
    chances = np.zeros(target + 1)
    chances[target] = 1
    chances[playing] = np.linalg.solve(equations[1:target, 1:target], -equations[1:target, target])
    return chances


def _improve(chances: Chances, largest: Stakes, odds: Odds) -> tuple[Stakes, Chances]:
    """For each balance, the smallest of the best stakes, and the chance that it gives."""
    balances = np.arange(len(chances))
    stakes = np.minimum(np.arange(1, largest.max() + 1), largest[:, None])
    ahead = _after_a_roll(chances, balances[:, None], stakes, odds)
    choice = np.argmax(ahead >= ahead.max(axis=1, keepdims=True) * _EQUALLY_GOOD, axis=1)
    return stakes[balances, choice], ahead[balances, choice]


def _after_a_roll(chances: Chances, balances: Stakes, stakes: Stakes, odds: Odds) -> Chances:
    total = np.zeros(stakes.shape)
    for pays, chance in odds:
        total += (chance * chances).take(balances + pays * stakes, mode="clip")
    return total
