"""The range and chances of the offer to come, over every set of cases that can be opened before it."""

from fractions import Fraction

import numpy as np

from dealordice.cases.bankers.base import Situation
from dealordice.deal.odds.opponents import opponent_at, stand_in_note
from dealordice.deal.odds.position import Position
from dealordice.deal.odds.schemas import NextOffer
from dealordice.deal.odds.solver import MAX_PRIZES_IN_PLAY, LaterOffers, is_quick, offers_in_next_round
from dealordice.money import mean, to_units
from dealordice.solver_queue import Solve


async def next_offer(
    position: Position, real_offer: int | None, solve: Solve
) -> tuple[NextOffer | None, str | None]:
    """With a note of any stand-in."""
    rules, situation, number = position.rules, position.situation, position.next_round
    if number is None or len(situation.remaining) > MAX_PRIZES_IN_PLAY:
        return None, None

    latest = position.latest_offer(real_offer)
    name, later, why_stand_in = await opponent_at(rules, situation, latest, solve)
    to_beat = real_offer if position.at_offer else latest.amount if latest else None
    summary = await solve(summarise, situation, number, later, to_beat, quick=is_quick(situation))
    return summary, why_stand_in and stand_in_note(rules, name, why_stand_in)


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
