"""Sums up many games' payouts, as data and as text."""

import bisect
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealordice.cli.terminal import money, say
from dealordice.deal.offline.results import estimate
from dealordice.money import CENTS, to_units

_PERCENTILES = (5, 25, 50, 75, 95, 99)
_EVENINGS = 10_000
_BARS = 10
_BAR_WIDTH = 30
_SKEWED = 10  # When the largest payout is this many medians, even bars would put nearly all in the first.


def summarise(cents: Sequence[int], players: int, seed: int) -> dict[str, Any]:
    payouts = np.array(cents)
    mean, (low, high) = estimate(payouts)
    # Games are independent, so an evening is a draw of that many of them.
    rng = np.random.default_rng(seed)
    evenings = sum(
        (rng.choice(payouts, _EVENINGS) for _ in range(players - 1)), rng.choice(payouts, _EVENINGS)
    )
    return {
        "games": len(payouts),
        "mean": nearest_units(mean),
        "interval_95": [nearest_units(max(0, low)), nearest_units(high)],
        "stdev": nearest_units(payouts.std(ddof=1)),
        "min": nearest_units(payouts.min()),
        "max": nearest_units(payouts.max()),
        "percentiles": _percentiles(payouts),
        "histogram": _histogram(payouts),
        "evening": {
            "players": players,
            "mean": nearest_units(mean * players),
            "percentiles": _percentiles(evenings),
        }
        if players > 1
        else None,
    }


def show(report: Mapping[str, Any]) -> None:
    def shown(units: float) -> str:
        return money(units, report["currency"])

    def percentiles(of: Mapping[str, Any]) -> str:
        return ", ".join(f"{level}%: {shown(value)}" for level, value in of["percentiles"].items())

    low, high = report["interval_95"]
    say(f"{report['games']:,} games of {report['description']}. Seed: {report['seed']}.\n")
    say(f"Mean payout {shown(report['mean'])} (95% interval {shown(low)} to {shown(high)})", "bold")
    say(f"From {shown(report['min'])} to {shown(report['max'])}. Percentiles: {percentiles(report)}")
    if evening := report["evening"]:
        say(f"\nAn evening of {evening['players']} games costs {shown(evening['mean'])} on average", "bold")
        say(f"Percentiles: {percentiles(evening)}")
    bars = {
        f"{shown(bar['from'])} to under {shown(bar['below'])}": bar["games"] for bar in report["histogram"]
    }
    _show_bars("Payouts", bars)
    _show_bars(
        "How the games ended", {name.replace("_", " "): games for name, games in report["endings"].items()}
    )


def _show_bars(heading: str, counts: Mapping[str, int]) -> None:
    say(f"\n{heading}", "bold")
    width, total, most = max(map(len, counts)), sum(counts.values()), max(counts.values())
    for label, count in counts.items():
        say(f"{label:>{width}}  {count / total:6.1%}  {'#' * round(_BAR_WIDTH * count / most)}".rstrip())


def nearest_units(cents: float) -> float:
    return to_units(round(float(cents)))


def _percentiles(payouts: NDArray[np.int64]) -> dict[str, float]:
    values = np.percentile(payouts, _PERCENTILES, method="inverted_cdf")
    return {str(level): nearest_units(value) for level, value in zip(_PERCENTILES, values, strict=True)}


def _histogram(payouts: NDArray[np.int64]) -> list[dict[str, float]]:
    edges = _edges(int(payouts.max()), float(np.median(payouts)))
    counts, _ = np.histogram(payouts, edges)
    bars = [
        {"from": to_units(low), "below": to_units(high), "games": int(count)}
        for (low, high), count in zip(itertools.pairwise(edges), counts, strict=True)
    ]
    return list(itertools.dropwhile(lambda bar: not bar["games"], bars))


def _edges(top: int, median: float) -> list[int]:
    """Round figures from 0 to just past the largest payout."""
    if top > _SKEWED * median > 0:
        edges = [0, *(CENTS * 10**power * digit for power in range(16) for digit in (1, 3))]
        return edges[: bisect.bisect_right(edges, top) + 1]
    widths = (CENTS * 10**power * digit for power in itertools.count() for digit in (1, 2, 5))
    width = next(width for width in widths if width * _BARS >= top)
    return list(range(0, top + width + 1, width))
