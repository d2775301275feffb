"""Prizes that can be won only so often, in a room whose contestants play in turn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dealordice.cases.prizes import Prize

EMPTY = Prize(0)


class Supply(NamedTuple):
    place: int  # in the room's prizes
    full: int
    left: int


Stock = tuple[Supply, ...]
"""One for each prize that has a limit, in the board's order."""


def stock_of(counts: Iterable[int | None]) -> Stock:
    """From a count for each place."""
    return tuple(Supply(place, count, count) for place, count in enumerate(counts) if count is not None)


def after_winning(stock: Stock, prizes: Sequence[Prize], won: Prize) -> Stock:
    """Of identical prizes, the first runs out first."""
    for index, supply in enumerate(stock):
        if supply.left and prizes[supply.place] == won:
            return (*stock[:index], supply._replace(left=supply.left - 1), *stock[index + 1 :])
    return stock


def board_left(stock: Stock, prizes: Sequence[Prize]) -> tuple[Prize, ...]:
    """With an empty case for each prize that has run out."""
    gone = {supply.place for supply in stock if not supply.left}
    return (EMPTY,) * len(gone) + tuple(prize for place, prize in enumerate(prizes) if place not in gone)


def run_out_before(stock: Stock, prizes: Sequence[Prize], played: Sequence[Prize]) -> Stock:
    """Of the prizes that have run out by now, those that a game's board already lacked."""
    lacking = Counter(prizes) - Counter(played)
    earlier = []
    for supply in stock:
        if not supply.left and lacking[prizes[supply.place]]:
            lacking[prizes[supply.place]] -= 1
            earlier.append(supply)
    return tuple(earlier)
