"""`simulate` with one habit: plays its games, and counts how they end."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from dealordice.cases.bankers.registry import create_banker
from dealordice.chuck_a_luck import simulation as dice
from dealordice.chuck_a_luck.requests import NewDiceGame
from dealordice.chuck_a_luck.rules import BetNotOffered
from dealordice.chuck_a_luck.tables import TABLES
from dealordice.cli import payouts
from dealordice.cli.stderr import with_progress
from dealordice.cli.terminal import money
from dealordice.deal.formats import Rules
from dealordice.deal.offline.simulation import deal_boards
from dealordice.deal.offline.strategies import deal_at
from dealordice.errors import SetupError
from dealordice.fairness import Seeds
from dealordice.money import CENTS


class Trial(NamedTuple):
    description: str
    currency: str
    endings: list[str]
    games: Iterator[tuple[int, str]]  # each one's payout in cents, and its ending


def of_deal(rules: Rules, share: float | None, rng: random.Random) -> Trial:
    habit = "never dealing" if share is None else f"dealing at {share * 100:g}% of the mean"
    endings = [*(f"deal_in_round_{number}" for number in range(1, len(rules.rounds) + 1)), "no_deal"]
    strategy = None if share is None else deal_at(share)
    played = (board.play(strategy) for board in deal_boards(rules, create_banker(rules), rng))
    games = (
        (game.winnings, endings[game.deal_round - 1] if game.deal_round else "no_deal") for game in played
    )
    description = f"the {rules.format} format against the {rules.banker} banker, {habit}"
    return Trial(description, rules.currency, endings, games)


def of_dice(request: NewDiceGame, habit: dice.Habit, rng: random.Random) -> Trial:
    start = request.game(Seeds.create())
    if habit.kind not in TABLES[start.table].bets:
        raise SetupError(str(BetNotOffered(start.table, index=0)))
    if habit.target is not None and habit.target <= start.balance:
        raise SetupError(f"--target must be more than the starting balance, {money(start.balance)}.")
    goal = f" or until {money(habit.target)}" if habit.target else ""
    description = (
        f"the {start.table} table from {money(start.balance)}, "
        f"staking {money(habit.stake)} on {habit.kind} for {habit.rolls:,} rolls{goal}"
    )
    games = (
        (game.balance * CENTS, game.ending)
        for game in dice.play_games(start.table, start.balance, habit, rng)
    )
    return Trial(description, "USD", ["broke", "quit", *(["target"] if habit.target else [])], games)


def run(trial: Trial, games: int, players: int, rng: random.Random) -> dict[str, Any]:
    cents, endings = [], Counter(dict.fromkeys(trial.endings, 0))
    for payout, ending in with_progress(itertools.islice(trial.games, games), games):
        cents.append(payout)
        endings[ending] += 1
    return {
        "currency": trial.currency,
        **payouts.summarise(cents, players, rng.getrandbits(64)),
        "endings": endings,
    }
