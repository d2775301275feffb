"""The solvers against the obvious ways of getting the same answers, and their toll on moves."""

import asyncio
import functools
import itertools
import math
import statistics
import time
import tracemalloc
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import TypeVar

from benchmarks.load import DEAL, Players, connected, post
from benchmarks.rig import Rig, in_turns, milliseconds, show_ratio
from dealordice import Situation
from dealordice.cases.bankers.registry import BUILT_IN
from dealordice.cases.bankers.television import UsTvBanker
from dealordice.cases.terms import HUMAN
from dealordice.chuck_a_luck.solver import solve
from dealordice.deal.formats import FORMATS, Rules
from dealordice.deal.odds.advice import analyse
from dealordice.deal.odds.position import Position
from dealordice.deal.odds.requests import AnalysisQuery
from dealordice.deal.odds.solver import MAX_PRIZES_IN_PLAY, is_quick, play_on_value
from dealordice.deal.odds.utility import Utility
from tests.support.processes import Server

T = TypeVar("T")

US = FORMATS["us"].rules
FIRST_OFFER = Situation(
    US.amounts, tuple(prize for place, prize in enumerate(US.amounts) if place % 4 != 3), 1, US.rounds
)
WEALTH = 10_000_000

_wealths = itertools.count(1)  # No question is asked twice, so the cache never helps.


def run(rig: Rig) -> None:
    _race("advice at the first us offer", _memoised_recursion, _advice)
    tracemalloc.start()
    _advice()
    print(f"> memory for that advice: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    tracemalloc.stop()
    _race("the dice target 1,000", _value_iteration, lambda: float(solve("classic", 1_000).best[10]))
    next_offer_against_advice()

    players = Players(rig.serve(rig.new_database()))
    sides: dict[str, Callable[[], float]] = {
        "beside endless analyses": functools.partial(_rate_beside_analyses, players),
        "alone": players.rate,
    }
    show_ratio("moves beside endless analyses / alone", *in_turns(sides, 7, "moves/s").values())


def next_offer_against_advice() -> None:
    """At every offer that has both, for each banker. The worst ratio is the one that matters."""
    ratios = {name: asyncio.run(_cost_ratio(position)) for name, position in _offers_with_another_to_come()}
    worst = max(ratios, key=lambda name: ratios[name])
    print(f"the next offer / advice, in {len(ratios)} positions")
    print(f"> median: {statistics.median(ratios.values()):.2f}; worst: {ratios[worst]:.2f} ({worst})")
    print(f"> at the first us offer: {ratios[_name(US, MAX_PRIZES_IN_PLAY)]:.3f}")


def _offers_with_another_to_come() -> Iterator[tuple[str, Position]]:
    # Advice has least to do beyond the next offer when that is the last.
    two_offers = [replace(US, rounds=(6, cases)) for cases in (1, 10, 18)]
    for board in [*(FORMATS[name].rules for name in ("ten-case", "us", "uk")), *two_offers]:
        for banker in [*BUILT_IN, HUMAN]:
            options = {"fractions": [0.7] * len(board.rounds)} if banker == "fraction" else {}
            rules = replace(board, banker=banker, banker_options=options)
            for opened in itertools.accumulate(rules.rounds[:-1]):
                remaining = rules.amounts[opened:]
                yield _name(rules, len(remaining)), Position.of_remaining(rules, remaining)


def _name(rules: Rules, in_play: int) -> str:
    return f"{rules.format} with the rounds {rules.rounds}, {rules.banker}, {in_play} in play"


async def _cost_ratio(position: Position) -> float:
    async def uncached(solver: Callable[..., T], *arguments: Hashable, quick: bool = False) -> T:
        return solver(*arguments)

    async def seconds(query: AnalysisQuery) -> float:
        started = time.thread_time()  # Most take under a millisecond, so one pause would swamp them.
        await analyse(position, query, uncached)
        return time.thread_time() - started

    next_offer, advice = AnalysisQuery(advice=False, next_offer=True), AnalysisQuery()
    turns = 51 if is_quick(position.situation) else 5
    return statistics.median([await seconds(next_offer) / await seconds(advice) for _ in range(turns)])


def _race(what: str, obvious: Callable[[], float], ours: Callable[[], float]) -> None:
    answers: list[float] = []

    def timed(solver: Callable[[], float]) -> float:
        return milliseconds(lambda: answers.append(solver()))

    print(what)
    times = in_turns({"plain Python": lambda: timed(obvious), "the solver": lambda: timed(ours)}, 2, "ms")
    if not math.isclose(min(answers), max(answers), rel_tol=1e-8):
        raise RuntimeError(f"The answers differ: {answers}")
    show_ratio("times faster", *times.values())


def _advice() -> float:
    return play_on_value(FIRST_OFFER, UsTvBanker(), Utility(1, WEALTH))


def _memoised_recursion() -> float:
    banker = UsTvBanker()
    offer_rounds = {26 - opened: number for number, opened in enumerate(itertools.accumulate(US.rounds), 1)}

    def play_on(left: tuple[int, ...]) -> float:
        if len(left) == 2:
            return sum(math.log(WEALTH + prize) for prize in left) / 2
        return sum(value(left[:place] + left[place + 1 :]) for place in range(len(left))) / len(left)

    @functools.cache
    def value(left: tuple[int, ...]) -> float:
        if len(left) not in offer_rounds:
            return play_on(left)
        offer = banker.offer(Situation(US.amounts, left, offer_rounds[len(left)], US.rounds))
        return max(math.log(WEALTH + offer), play_on(left))

    return math.exp(play_on(FIRST_OFFER.remaining)) - WEALTH


def _value_iteration(target: int = 1_000) -> float:
    chance, change = [0.0] * target + [1.0] * (2 * target), 1.0
    while change > 1e-12:
        before = chance.copy()
        for has in range(1, target):
            chance[has] = max(
                (
                    125 * chance[has - bet]
                    + 75 * chance[has + bet]
                    + 15 * chance[has + 2 * bet]
                    + chance[has + 3 * bet]
                )
                / 216
                for bet in range(1, min(has, target - has) + 1)
            )
        change = max(new - old for new, old in zip(chance, before, strict=True))
    return chance[10]


def _rate_beside_analyses(players: Players) -> float:
    rate = players.rate(beside=[ask_without_pause(players.server) for _ in range(4)])
    time.sleep(2)  # The solver finishes its queue before anything else is measured.
    return rate


async def ask_without_pause(server: Server) -> None:
    remaining = [cents / 100 for cents in FIRST_OFFER.remaining]
    async with connected(server) as connection:
        for wealth in _wealths:
            await connection.send(
                post(f"{DEAL}/analysis", {"format": "us", "remaining": remaining, "wealth": wealth})
            )
