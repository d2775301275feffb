"""Whose later offers the solver assumes: the real banker's wherever they can be known."""

from typing import NamedTuple

from dealordice.cases.bankers.base import Banker, Situation
from dealordice.cases.bankers.guard import ask_plugin_about_all
from dealordice.cases.bankers.means import AverageBanker
from dealordice.cases.bankers.registry import BUILT_IN, create_banker, rounded, strategies
from dealordice.cases.terms import HUMAN
from dealordice.deal.formats import Rules
from dealordice.deal.odds.solver import LaterOffers, count_later_situations, later_situations, packed
from dealordice.errors import BankerFailed
from dealordice.solver_queue import Solve

STAND_IN = "average"
MAX_QUESTIONS = 20_000


class Opponent(NamedTuple):
    name: str
    later: LaterOffers
    why_stand_in: str | None = None


async def opponent_at(rules: Rules, situation: Situation, solve: Solve) -> Opponent:
    if rules.banker in BUILT_IN:
        return Opponent(rules.banker, create_banker(rules))
    if rules.banker == HUMAN:
        why = "a person's offers cannot be foreseen"
    elif rules.banker not in strategies():
        why = "it is not installed here"
    elif strategies()[rules.banker].remembers:
        why = "its offers depend on the whole history"
    elif count_later_situations(situation) > MAX_QUESTIONS:
        why = f"there are over {MAX_QUESTIONS:,} positions to ask it about"
    elif (offers := await solve(_later_offers, rules, situation)) is None:
        why = "it failed or ran out of time when asked about every position"
    else:
        return Opponent(rules.banker, offers)
    return Opponent(STAND_IN, stand_in(rules), why)


def stand_in(rules: Rules) -> Banker:
    return rounded(AverageBanker(), rules)


def stand_in_note(rules: Rules, why: str, when: str = "") -> str:
    return f'The {STAND_IN} banker stands in for the later offers of "{rules.banker}"{when}, because {why}.'


def _later_offers(rules: Rules, situation: Situation) -> bytes | None:
    try:
        return packed(ask_plugin_about_all(rules, later_situations(situation)))
    except BankerFailed:
        return None
