"""Bankers fitted to the offers made on television. docs/bankers.md has their errors and credits."""

import functools
import itertools
from typing import ClassVar, NamedTuple

import numpy as np

from dealordice.cases.bankers.base import Banker, Situation

# Float noise is rounded away first, so that an exact half goes to the even digit on every machine.
NOISE_DIGITS = 9


class Fit(NamedTuple):
    """A show's schedule, with a power and a factor for each of its rounds."""

    rounds: tuple[int, ...]
    powers: tuple[float, ...]
    factors: tuple[float, ...]


@functools.lru_cache(maxsize=1_024)
def _interpolate(fit: Fit, progress: float) -> tuple[float, float]:
    fitted_at = [opened / sum(fit.rounds) for opened in itertools.accumulate(fit.rounds)]
    power, factor = (float(np.interp(progress, fitted_at, row)) for row in (fit.powers, fit.factors))
    return power, factor


class TelevisionBanker(Banker):
    """Offers a multiple of a power mean of the prizes in play, as a round figure."""

    fit: ClassVar[Fit]

    def offer(self, situation: Situation) -> int:
        remaining = situation.remaining
        power, factor = self.figures(len(situation.prizes), len(remaining))
        amount = factor * (sum(prize**power for prize in remaining) / len(remaining)) ** (1 / power)
        step: int = 10 ** max(0, len(str(int(amount))) - 3)
        three_digits = round(round(amount / step, NOISE_DIGITS)) * step
        return min(max(three_digits, remaining[0]), remaining[-1])

    def figures(self, cases: int, closed: int) -> tuple[float, float]:
        """The power and the factor when `closed` of the `cases` are left."""
        return _interpolate(self.fit, (cases - closed) / (cases - 2))


class UsTvBanker(TelevisionBanker):
    """The American show's banker: 15% of the mean at first, rising to nearly all of it. The model of Post,
    van den Assem, Baltussen and Thaler (2008), refitted to 151 televised games."""

    fit = Fit(
        rounds=(6, 5, 4, 3, 2, 1, 1, 1, 1),
        powers=(1.0,) * 9,
        factors=tuple(
            itertools.accumulate(range(1, 9), lambda b, r: b + (1 - b) * 0.775 ** (9 - r), initial=0.147)
        ),
    )


class UkTvBanker(TelevisionBanker):
    """The British show's banker, who offers less the more spread out the prizes are. Fitted to about 900
    televised games."""

    fit = Fit(
        rounds=(5, 3, 3, 3, 3, 3),
        powers=(0.35, 0.45, 0.5, 0.5, 0.55, 0.6),
        factors=(1.18, 1.06, 1.05, 1.08, 1.01, 0.93),
    )


class Scaled(Banker):
    """Another banker's offers times a factor, kept between the lowest and highest prize in play."""

    banker: Banker
    factor: float

    def offer(self, situation: Situation) -> int:
        scaled = round(self.banker.offer(situation) * self.factor)
        return min(max(scaled, situation.remaining[0]), situation.remaining[-1])
