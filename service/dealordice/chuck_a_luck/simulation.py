"""Plays many games offline, to learn what a table pays out."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dealordice.chuck_a_luck.tables import ALL_ROLLS, TABLES


@dataclass(frozen=True, slots=True)
class Habit:
    """Stake the same on every roll (or all that is left), until out of rolls, broke, or at the target."""

    kind: str
    stake: int
    rolls: int
    target: int | None


class Played(NamedTuple):
    balance: int
    ending: str


def play_games(table: str, balance: int, habit: Habit, rng: random.Random) -> Iterator[Played]:
    payouts = [TABLES[table].bets[habit.kind].pays(dice, 1) for dice in ALL_ROLLS]
    while True:
        yield _play(balance, habit, payouts, rng)


def _play(balance: int, habit: Habit, payouts: list[int], rng: random.Random) -> Played:
    for _ in range(habit.rolls):
        balance += min(habit.stake, balance) * rng.choice(payouts)
        if balance == 0:
            return Played(balance, "broke")
        if habit.target is not None and balance >= habit.target:
            return Played(balance, "target")
    return Played(balance, "quit")
