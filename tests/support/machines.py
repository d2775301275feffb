"""Runs a Hypothesis state machine for no longer than it takes to reach every kind of step."""

from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test


def run_until_reached(machine, wanted, *, examples, steps):
    """`machine(reached)` adds to that set. What a seed draws shifts with Hypothesis's version and with the
    constants in imported modules, so a fixed number of examples would be either wasteful or brittle."""
    reached = set()
    for batch in range(20):
        run_state_machine_as_test(
            seed(batch)(lambda: machine(reached)),
            settings=settings(max_examples=examples, stateful_step_count=steps, phases=[Phase.generate]),
        )

        if wanted <= reached:
            break
    assert wanted - reached == set()
