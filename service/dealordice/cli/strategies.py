"""`simulate --strategy`: finds the strategies, and reports how they compare."""

import importlib
import json
import sys
import warnings
from functools import partial
from pathlib import Path
from typing import Any

from dealordice.cases.bankers.registry import create_banker
from dealordice.cli.payouts import nearest_units
from dealordice.cli.stderr import warn, with_progress
from dealordice.deal.formats import Rules
from dealordice.deal.odds.player import PlayerFields
from dealordice.deal.offline.comparison import NotAStrategy, play_each
from dealordice.deal.offline.results import Comparison, Estimate
from dealordice.deal.offline.simulation import Strategy
from dealordice.deal.offline.strategies import best_play, deal_at
from dealordice.errors import InvalidChoice, SetupError
from dealordice.money import to_units


def compare(
    names: list[str],
    share: float | None,
    rules: Rules,
    player: dict[str, Any],
    games: int,
    seed: str,
    *,
    as_json: bool,
) -> str:
    utility = PlayerFields.model_validate(player).utility(rules.amounts)
    aversion, wealth = utility.risk_aversion, to_units(utility.wealth)
    chosen = {
        name: best_play(aversion, wealth) if name.lower() == "best" else _imported(name) for name in names
    }
    if share is not None:
        chosen[f"deal at {share * 100:g}%"] = deal_at(share)
    with warnings.catch_warnings(record=True) as caveats:
        warnings.simplefilter("once")
        try:
            comparison = play_each(
                chosen, rules, create_banker(rules), games, seed, partial(with_progress, games=games)
            )
        except (InvalidChoice, NotAStrategy) as error:
            raise SetupError(str(error)) from None
    for caveat in caveats:
        warn(caveat.message)
    return _report(comparison, aversion, wealth, as_json=as_json)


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


def _report(comparison: Comparison, risk_aversion: float, wealth: float | None, *, as_json: bool) -> str:
    if not as_json:
        return comparison.table(risk_aversion, wealth)

    def shown(estimate: Estimate) -> dict[str, object]:
        return {
            "mean": nearest_units(estimate.mean),
            "interval_95": [nearest_units(end) for end in estimate.interval],
        }

    first = next(iter(comparison))
    strategies = {
        name: {
            **shown(Estimate(result.mean, result.interval)),
            "certainty_equivalent": nearest_units(result.certainty_equivalent(risk_aversion, wealth)),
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
