"""The `dealordice` command, with a metric that counts the positions it solves. It runs any release."""

import runpy

from prometheus_client import Counter

from dealordice.cases.bankers.base import Situation
from dealordice.deal.odds.solver import GameTree, LaterOffers

_SOLVES = Counter("benchmark_solves", "Positions solved, for their worth or their break-even.")
_build = GameTree.__init__


def _count_and_build(tree: GameTree, situation: Situation, later: LaterOffers) -> None:
    _SOLVES.inc()
    _build(tree, situation, later)


if __name__ == "__main__":
    GameTree.__init__ = _count_and_build  # type: ignore[method-assign,assignment]
    runpy.run_module("dealordice", run_name="__main__")
