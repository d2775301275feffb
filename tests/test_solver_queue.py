import asyncio
import threading

import pytest

from dealordice.errors import Unavailable
from dealordice.solver_queue import SolverQueue


class Doubler:
    def __init__(self):
        self.started, self.release, self.calls = threading.Event(), threading.Event(), []

    def __call__(self, number):
        self.started.set()
        self.release.wait()
        self.calls.append((number, threading.get_ident()))
        return 2 * number


def test_solvers_take_turns_off_the_loop_share_answers_and_refuse_a_long_queue():
    double = Doubler()

    async def ask():
        solvers = SolverQueue()
        waiting = [asyncio.create_task(solvers.run(double, number)) for number in [*range(16), 3]]
        await asyncio.sleep(0)
        try:
            with pytest.raises(Unavailable):
                await solvers.run(double, 99)
        finally:
            double.release.set()
        answers = [
            *await asyncio.gather(*waiting),
            await solvers.run(double, 3),
            await solvers.run(double, 99),
        ]
        solvers.close()
        return answers

    assert asyncio.run(ask()) == [*range(0, 32, 2), 6, 6, 198]
    assert [number for number, _ in double.calls] == [*range(16), 99]
    [thread] = {thread for _, thread in double.calls}
    assert thread != threading.get_ident()


def test_a_question_is_dropped_once_all_who_asked_it_have_left():
    double = Doubler()

    async def ask():
        solvers = SolverQueue()
        running, left, left_too, stayed = [asyncio.create_task(solvers.run(double, n)) for n in (0, 1, 2, 2)]
        await asyncio.to_thread(double.started.wait)
        left.cancel()
        left_too.cancel()
        await asyncio.wait([left, left_too])
        double.release.set()
        answers = await running, await stayed
        solvers.close()
        return answers

    assert asyncio.run(ask()) == (0, 4)
    assert [number for number, _ in double.calls] == [0, 2]
