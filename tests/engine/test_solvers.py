import asyncio
import threading

import pytest

from dealordice.errors import Unavailable
from dealordice.solver_queue import MAX_QUEUED, SolverQueue


def test_solvers_take_turns_off_the_loop_share_answers_and_refuse_a_long_queue():
    release, calls = threading.Event(), []

    def double(number):
        release.wait()
        calls.append((number, threading.get_ident()))
        return 2 * number

    async def ask():
        solvers = SolverQueue()
        waiting = [asyncio.create_task(solvers.run(double, number)) for number in [*range(MAX_QUEUED), 3]]
        await asyncio.sleep(0)
        try:
            with pytest.raises(Unavailable):
                await solvers.run(double, 99)
        finally:
            release.set()
        answers = [
            *await asyncio.gather(*waiting),
            await solvers.run(double, 3),
            await solvers.run(double, 99),
        ]
        solvers.close()
        return answers

    assert asyncio.run(ask()) == [*range(0, 2 * MAX_QUEUED, 2), 6, 6, 198]
    assert [number for number, _ in calls] == [*range(MAX_QUEUED), 99]
    [thread] = {thread for _, thread in calls}
    assert thread != threading.get_ident()
