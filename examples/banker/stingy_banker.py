from statistics import median_low

from pydantic import Field

from dealordice import Banker, Situation


class StingyBanker(Banker):
    """Offers the middle prize in play, plus a tip for each round played."""

    tip: int = Field(default=10, ge=0, le=1_000, description="Whole units a round.")

    def offer(self, situation: Situation) -> int:
        return median_low(situation.remaining) + 100 * self.tip * situation.round
