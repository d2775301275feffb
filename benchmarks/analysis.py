"""The solvers against the obvious ways of getting the same answers, and their toll on moves."""

import functools
import itertools
import math
import time
import tracemalloc
from collections.abc import Callable

from benchmarks.load import DEAL, Players, connected, post
from benchmarks.rig import Rig, in_turns, milliseconds, show_ratio
from dealordice import Situation
from dealordice.chuck_a_luck.solver import solve
from dealordice.deal.bankers.television import UsTvBanker
from dealordice.deal.formats import FORMATS
from dealordice.deal.odds.solver import play_on_value
from dealordice.deal.odds.utility import Utility
from tests.support.processes import Server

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

    players = Players(rig.serve(rig.new_database()))
    sides: dict[str, Callable[[], float]] = {
        "beside endless analyses": functools.partial(_rate_beside_analyses, players),
        "alone": players.rate,
    }
    show_ratio("moves beside endless analyses / alone", *in_turns(sides, 7, "moves/s").values())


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
