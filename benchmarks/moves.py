"""Durable moves a second, against a plain implementation and against no database at all."""

from functools import partial

from benchmarks.load import Players
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio


def run(rig: Rig) -> None:
    sides = {"no database": Players(rig.serve(rig.new_database(), "benchmarks.no_database"))}
    for kind in DATABASES:
        sides[kind] = Players(rig.serve(rig.new_database(kind)))
        sides[f"{kind}, with Idempotency-Key"] = Players(sides[kind].server, keyed=True)
        sides[f"{kind}, plain"] = Players(rig.serve(rig.new_database(kind), "benchmarks.plain"))

    for connections in (64, 1):
        print(f"{connections} connection(s)")
        rates = in_turns(
            {name: partial(side.rate, connections) for name, side in sides.items()}, 5, "moves/s"
        )
        for kind in DATABASES:
            show_ratio(f"{kind} / plain", rates[kind], rates[f"{kind}, plain"])
            show_ratio(f"{kind} / no database", rates[kind], rates["no database"])
