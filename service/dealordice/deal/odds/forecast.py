"""What a show's real banker will offer. One who was generous last time tends to be generous again."""

from dealordice.cases.bankers.base import Banker
from dealordice.cases.bankers.registry import BUILT_IN, rounded
from dealordice.cases.bankers.television import Scaled, TelevisionBanker
from dealordice.deal.formats import FORMATS, Rules
from dealordice.deal.odds.position import Position, RealOffer

# How much of the last offer's generosity carries over. It was chosen on televised offers: see docs/odds.md.
POWER = 0.55


def forecast(position: Position) -> int | None:
    banker = forecaster(position.rules, position.previous)
    return None if banker is None else banker.offer(position.situation)


def forecaster(rules: Rules, previous: RealOffer | None) -> Banker | None:
    """The format's own television banker, whoever makes this game's offers, scaled to the previous one."""
    if rules.format not in FORMATS:
        return None
    strategy = BUILT_IN[FORMATS[rules.format].rules.banker]
    if not issubclass(strategy, TelevisionBanker):
        return None
    model = rounded(strategy(), rules)
    ratio = previous.amount / own if previous and (own := model.offer(previous.situation)) else 1
    return rounded(Scaled(banker=model, factor=ratio**POWER), rules)
