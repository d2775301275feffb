from random import Random
from statistics import fmean, median_low

from pydantic import Field

from dealordice import Banker, Situation


class StingyBanker(Banker):
    """Offers the middle prize in play, plus a tip for each round played."""

    tip: int = Field(default=10, ge=0, le=1_000, description="Whole units a round.")

    def offer(self, situation: Situation) -> int:
        return median_low(situation.remaining) + 100 * self.tip * situation.round


class BluffingBanker(Banker):
    """Offers 70% of the mean, but half as much again after a top prize is opened. Now and then it bluffs."""

    remembers = True

    bluffs: float = Field(default=0.25, ge=0, le=1, description="How often it just repeats its last offer.")

    def offer(self, situation: Situation) -> int:
        # Seeded by the game and the round, so that asking again gives the same offer.
        if situation.offers and Random(f"{situation.seed} {situation.round}").random() < self.bluffs:
            return situation.offers[-1]
        just_opened = situation.opened[-situation.rounds[situation.round - 1] :]
        share = 1.05 if max(just_opened) > situation.remaining[-1] else 0.7
        return round(share * fmean(situation.remaining))
