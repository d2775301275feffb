"""What strategies won on the same boards, and how sure that is. Every amount is in cents, but `wealth`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealordice.deal.formats import Rules
from dealordice.deal.odds.player import PlayerFields
from dealordice.money import format_money
from dealordice.validation.errors import as_value_error

_Z_95 = 1.96


class Estimate(NamedTuple):
    mean: float
    interval: tuple[float, float]
    """95%, by the normal approximation."""


@dataclass(frozen=True)
class Result:
    payouts: list[int] = field(repr=False)
    """One for each game."""
    mean: float
    interval: tuple[float, float]
    _board: Sequence[int] = field(repr=False)

    @classmethod
    def of(cls, payouts: list[int], board: Sequence[int]) -> "Result":
        return cls(payouts, *estimate(np.array(payouts, float)), board)

    def certainty_equivalent(self, risk_aversion: float = 1, wealth: float | None = None) -> float:
        """The sure amount that is as good as these payouts. `wealth` is in units, as for `best_play`."""
        return float(self.shares_of_worth(risk_aversion, wealth).mean())

    def shares_of_worth(self, risk_aversion: float, wealth: float | None) -> NDArray[np.float64]:
        """A figure for each game, whose mean is the certainty equivalent and whose spread is its error."""
        with as_value_error():
            utility = PlayerFields(risk_aversion=risk_aversion, wealth=wealth).utility(self._board)
        utility = utility.up_to(max(self.payouts))
        utilities, worth = utility.of(np.array(self.payouts)), utility.worth(self.payouts)
        return np.asarray(worth + (utilities - utilities.mean()) / utility.slope(worth))  # the delta method


class Comparison(Mapping[str, Result]):
    """Each strategy's result, by name. Printing it gives a table."""

    def __init__(self, payouts: Mapping[str, list[int]], rules: Rules, seed: int | str) -> None:
        self._results = {name: Result.of(paid, rules.amounts) for name, paid in payouts.items()}
        self.rules, self.seed = rules, seed

    def __getitem__(self, name: str) -> Result:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def difference(
        self, name: str, other: str, risk_aversion: float = 0, wealth: float | None = None
    ) -> Estimate:
        """How much more the first is worth: by default in mean payout, else in certainty equivalent.

        The interval is paired, board by board, so the luck that the two share drops out of it.
        """
        first, second = (self[each].shares_of_worth(risk_aversion, wealth) for each in (name, other))
        return estimate(first - second)

    def table(self, risk_aversion: float = 1, wealth: float | None = None) -> str:
        def money(cents: float) -> str:
            return format_money(round(cents), self.rules.currency)

        def with_margin(mean: float, interval: tuple[float, float]) -> str:
            return f"{money(mean)} ± {money(interval[1] - mean)}"

        first = next(iter(self))
        less = f"less {first}'s"
        rows = [["strategy", "mean payout", less, f"worth at aversion {risk_aversion:g}", less]]
        for name, result in self.items():
            gaps = [
                with_margin(*self.difference(name, first, aversion, wealth))
                for aversion in (0, risk_aversion)
            ]
            gap, worth_gap = ("", "") if name == first else gaps
            worth = money(result.certainty_equivalent(risk_aversion, wealth))
            rows.append([str(name), with_margin(result.mean, result.interval), gap, worth, worth_gap])
        games, rules = len(self[first].payouts), self.rules
        has = PlayerFields(wealth=wealth).utility(rules.amounts).wealth
        return (
            f"{games:,} games of {rules.format} against {rules.banker}, with 95% margins. Seed: {self.seed}."
            f"\nWorth is to a player who has {money(has)}.\n\n{_aligned(rows)}"
        )

    def __repr__(self) -> str:
        return self.table()


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """A column that has only its heading is left out."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def estimate(samples: NDArray[Any]) -> Estimate:
    mean, margin = float(samples.mean()), _Z_95 * float(samples.std(ddof=1)) / math.sqrt(len(samples))
    return Estimate(mean, (mean - margin, mean + margin))
