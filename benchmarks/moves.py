"""Durable moves a second, in lone games."""

from functools import partial

from benchmarks.load import Players
from benchmarks.report import Report
from benchmarks.rig import DATABASES, Rig
from tests.support.processes import Server

# Rounds are many and short, since two commits differ by less than a machine's speed drifts.
_ROUNDS, _ROUND_SECONDS = 11, 0.4


def run(rig: Rig, report: Report) -> None:
    for kind in DATABASES:
        measure = partial(_rates, rig, rig.serve_commits(kind))
        report.add_commits("moves a second, 64 connections", kind, measure(connections=64))
        report.add_commits(
            "moves a second, with `Idempotency-Key`", kind, measure(connections=64, keyed=True)
        )
        report.add_commits("moves a second, one connection", kind, measure(connections=1))


def _rates(
    rig: Rig, servers: dict[str, Server], connections: int, *, keyed: bool = False
) -> dict[str, list[float]]:
    sides = {
        commit: partial(Players(server, keyed=keyed).rate, connections, _ROUND_SECONDS)
        for commit, server in servers.items()
    }
    return rig.in_turns(sides, _ROUNDS)
