"""The fields that describe a player's attitude to risk."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Self

from dealordice.deal.odds.utility import LEAST_AVERSION, MOST_AVERSION, Utility, Yardstick, default_wealth
from dealordice.validation.fields import Hundredths, Real, RequestModel, about


class PlayerFields(RequestModel):
    risk_aversion: Annotated[
        Annotated[float, Real(LEAST_AVERSION, MOST_AVERSION)] | None,
        about("Constant relative risk aversion: 0 cares only for the mean, and less seeks risk. Default: 1."),
    ] = None
    wealth: Annotated[
        Annotated[int, Hundredths(Decimal("0.01"))] | None,
        about("What the player has besides the winnings. Default: the full board's mean."),
    ] = None

    def over(self, defaults: Yardstick) -> Yardstick:
        aversion = defaults.risk_aversion if self.risk_aversion is None else self.risk_aversion
        return Yardstick(aversion, self.wealth or defaults.wealth)

    def defaulting_to(self, defaults: Yardstick) -> Self:
        return self.model_copy(update=self.over(defaults)._asdict())

    def utility(self, prizes: Sequence[int]) -> Utility:
        aversion, wealth = self.over(Yardstick())
        return Utility(aversion, wealth or default_wealth(prizes))
