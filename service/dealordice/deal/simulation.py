"""Plays many games offline, to learn what a board and a banker pay out."""

import functools
import itertools
import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dealordice.deal.bankers.base import Situation
from dealordice.deal.bankers.guard import checked_offer
from dealordice.deal.bankers.registry import create_banker
from dealordice.deal.formats import Rules
from dealordice.errors import BankerFailed

_Quote = Callable[[tuple[int, ...], int], int]


class Played(NamedTuple):
    winnings: int
    deal_round: int | None


def play_games(rules: Rules, deal_at: float | None, rng: random.Random) -> Iterator[Played]:
    """Endless games by a player who takes the first offer of at least `deal_at` times the mean, if any."""
    quote, amounts = _quoter(rules), rules.amounts
    closed = [len(amounts) - opened for opened in itertools.accumulate(rules.rounds)]
    while True:
        # The first case is held, and the others are opened from the far end.
        cases = rng.sample(amounts, len(amounts))
        yield Played(cases[0], None) if deal_at is None else _play(cases, closed, quote, deal_at)


def _play(cases: list[int], closed: list[int], quote: _Quote, deal_at: float) -> Played:
    for number, count in enumerate(closed, 1):
        remaining = tuple(sorted(cases[:count]))
        offer = quote(remaining, number)
        # The share is rounded as offers are, so that a share of 1 takes the average banker's offer.
        if offer >= round(deal_at * sum(remaining) / count):
            return Played(offer, number)
    return Played(cases[0], None)


def _quoter(rules: Rules) -> _Quote:
    banker, amounts = create_banker(rules), rules.amounts

    @functools.lru_cache(maxsize=100_000)
    def quote(remaining: tuple[int, ...], number: int) -> int:
        try:
            return checked_offer(banker.offer(Situation(amounts, remaining, number, rules.rounds)))
        except Exception as error:
            raise BankerFailed(f'The banker "{rules.banker}" failed in round {number}: {error!r}') from error

    return quote
