"""`simulate --strategy`: finds the strategies, and reports how they compare."""

import importlib
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from dealordice.deal.offline.results import Comparison, Estimate
from dealordice.deal.offline.simulation import Strategy
from dealordice.deal.offline.strategies import best_play
from dealordice.errors import SetupError
from dealordice.money import to_units


def load(names: Sequence[str], risk_aversion: float, wealth: float | None) -> dict[str, Strategy]:
    return {
        name: best_play(risk_aversion, wealth) if name.lower() == "best" else _imported(name)
        for name in names
    }


def _imported(name: str) -> Strategy:
    module, colon, function = name.rpartition(":")
    if not (module and colon and function):
        raise SetupError(f"--strategy takes best or module:function, and {name!r} is neither.")
    file = Path(module.removesuffix(".py"))
    sys.path.insert(0, str(file.parent.resolve()))
    try:
        found = getattr(importlib.import_module(file.name), function, None)
    except ModuleNotFoundError as error:
        raise SetupError(f"--strategy {name} could not be loaded: {error}.") from None
    if not callable(found):
        raise SetupError(f"{module} has no function called {function}.")
    strategy: Strategy = found
    return strategy


def report(comparison: Comparison, risk_aversion: float, wealth: float | None, *, as_json: bool) -> str:
    if not as_json:
        return comparison.table(risk_aversion, wealth)

    def shown(estimate: Estimate) -> dict[str, object]:
        return {"mean": _units(estimate.mean), "interval_95": [_units(end) for end in estimate.interval]}

    first = next(iter(comparison))
    strategies = {
        name: {
            **shown(Estimate(result.mean, result.interval)),
            "certainty_equivalent": _units(result.certainty_equivalent(risk_aversion, wealth)),
            "mean_less_first": shown(comparison.difference(name, first)),
            "certainty_equivalent_less_first": shown(
                comparison.difference(name, first, risk_aversion, wealth)
            ),
        }
        for name, result in comparison.items()
    }
    run = {
        "seed": comparison.seed,
        "currency": comparison.rules.currency,
        "games": len(comparison[first].payouts),
    }
    return json.dumps({**run, "risk_aversion": risk_aversion, "strategies": strategies}, indent=2)


def _units(cents: float) -> float:
    return to_units(round(cents))
