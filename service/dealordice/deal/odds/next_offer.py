"""The range and chances of the offer to come, over every set of cases that can be opened before it."""

from fractions import Fraction

import numpy as np

from dealordice.cases.bankers.base import Situation
from dealordice.cases.terms import HUMAN
from dealordice.deal.odds.forecast import forecaster
from dealordice.deal.odds.opponents import opponent_at, stand_in_note
from dealordice.deal.odds.position import Position, RealOffer
from dealordice.deal.odds.schemas import NextOffer
from dealordice.deal.odds.solver import MAX_PRIZES_IN_PLAY, LaterOffers, is_quick, offers_in_next_round
from dealordice.money import mean, to_units
from dealordice.solver_queue import Solve

_FORECAST_NOTE = f'The forecast stands in for the next offer of "{HUMAN}".'


async def next_offer(
    position: Position, weighed: int, solve: Solve, *, is_real: bool
) -> tuple[NextOffer | None, str | None]:
    """With a note of any stand-in. `is_real` is false if the weighed offer is itself a stand-in's."""
    rules, situation, previous = position.rules, position.situation, position.previous
    number = position.next_round
    if number is None or len(situation.remaining) > MAX_PRIZES_IN_PLAY:
        return None, None

    # A stand-in's offer says nothing of how generous the real banker is.
    last_real = RealOffer(situation, weighed) if position.at_offer and is_real else previous
    later: LaterOffers
    note: str | None
    if rules.banker == HUMAN and (banker := forecaster(rules, last_real)):
        later, note = banker, _FORECAST_NOTE
    else:
        _, later, why_stand_in = await opponent_at(rules, situation, solve)
        note = why_stand_in and stand_in_note(rules, why_stand_in)

    latest = weighed if position.at_offer else previous.amount if previous else None
    return await solve(summarise, situation, number, later, latest, quick=is_quick(situation)), note


def summarise(situation: Situation, number: int, later: LaterOffers, latest: int | None) -> NextOffer:
    """Of the offers that can end round `number`, which is the next to end."""
    offers = np.sort(offers_in_next_round(situation, later))
    count, opened = len(offers), len(situation.prizes) - len(situation.remaining)
    return {
        "round": number,
        "cases_to_open": sum(situation.rounds[:number]) - opened,
        "lowest": to_units(offers.item(0)),
        "median": to_units(mean([offers.item((count - 1) // 2), offers.item(count // 2)])),
        "mean": to_units(round(Fraction(int(offers.sum()), count))),
        "highest": to_units(offers.item(-1)),
        "chance_higher": None if latest is None else int(np.count_nonzero(offers > latest)) / count,
    }
