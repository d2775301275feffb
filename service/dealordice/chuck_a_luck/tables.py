"""Tables are data: the bets on offer and what each pays. The odds are counted from the same code."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from fractions import Fraction

Dice = tuple[int, int, int]

FACES = range(1, 7)
ALL_ROLLS: tuple[Dice, ...] = tuple(itertools.product(FACES, FACES, FACES))
LOSS = -1
NUMBER = "number"
DEFAULT_TABLE = "classic"


@dataclass(frozen=True, slots=True)
class BetKind:
    description: str
    pays: Callable[[Dice, int | None], int]
    """The profit on a stake of 1, given the dice and the number backed."""


@dataclass(frozen=True, slots=True)
class Table:
    description: str
    bets: Mapping[str, BetKind]


def _number(triple_pays: int) -> BetKind:
    by_matches = (LOSS, 1, 2, triple_pays)
    return BetKind(
        f"One, two or three dice show your number: pays 1, 2 or {triple_pays} to 1.",
        lambda dice, number: by_matches[dice.count(number)],
    )


def _is_triple(dice: Dice) -> bool:
    return dice[0] == dice[1] == dice[2]


def _total(description: str, totals: Container[int], *, triples_lose: bool) -> BetKind:
    return BetKind(
        f"{description}: pays 1 to 1.",
        lambda dice, _: 1 if sum(dice) in totals and not (triples_lose and _is_triple(dice)) else LOSS,
    )


TABLES = {
    "classic": Table("The fairground game: back one number.", {NUMBER: _number(triple_pays=3)}),
    "casino": Table(
        "A better price for three of your number, and four side bets.",
        {
            NUMBER: _number(triple_pays=10),
            "any-triple": BetKind(
                "All three dice are alike: pays 30 to 1.", lambda dice, _: 30 if _is_triple(dice) else LOSS
            ),
            "big": _total("The total is 11 to 17, and no triple", range(11, 18), triples_lose=True),
            "small": _total("The total is 4 to 10, and no triple", range(4, 11), triples_lose=True),
            "field": _total(
                "The total is 3 to 7 or 13 to 18", {*range(3, 8), *range(13, 19)}, triples_lose=False
            ),
        },
    ),
}


@functools.cache
def outcomes(table: str, kind: str) -> Mapping[int, int]:
    """Each payout, ascending, with how many of the 216 rolls give it. Every number has the same odds."""
    pays = TABLES[table].bets[kind].pays
    return dict(sorted(Counter(pays(dice, 1) for dice in ALL_ROLLS).items()))


def house_edge(table: str, kind: str) -> Fraction:
    return -Fraction(sum(pays * ways for pays, ways in outcomes(table, kind).items()), len(ALL_ROLLS))
