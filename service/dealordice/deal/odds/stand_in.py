"""Who takes the place of a banker whose offers cannot be known: a person, or some plug-ins."""

from typing import NamedTuple

from dealordice.cases.bankers.base import Banker
from dealordice.cases.bankers.means import AverageBanker
from dealordice.cases.bankers.registry import BUILT_IN, rounded
from dealordice.cases.bankers.television import Scaled
from dealordice.cases.terms import HUMAN
from dealordice.deal.formats import FORMATS, Rules
from dealordice.deal.odds.forecast import forecaster
from dealordice.deal.odds.position import RealOffer
from dealordice.money import mean


class StandIn(NamedTuple):
    name: str  # of the built-in banker on which it is based
    banker: Banker


def stand_in(rules: Rules, latest: RealOffer | None) -> StandIn:
    """It carries on from the latest real offer: by the forecast, or else at its share of the mean."""
    if rules.banker == HUMAN and rules.format in FORMATS:
        name = FORMATS[rules.format].rules.banker
        if forecast := forecaster(rules, latest):
            return StandIn(name, forecast)
        own = rounded(BUILT_IN[name](), rules)
        if latest is None or own.offer(latest.situation) == latest.amount:
            return StandIn(name, own)
    return StandIn("average", rounded(at_the_same_share(latest), rules))


def at_the_same_share(latest: RealOffer | None) -> Banker:
    """Goes on offering that share of the mean."""
    share = latest.amount / then if latest and (then := mean(latest.situation.remaining)) else 1
    return Scaled(banker=AverageBanker(), factor=share)
