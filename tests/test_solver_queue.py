import asyncio
import threading
import tracemalloc
from contextlib import ExitStack, closing

import pytest

from dealordice.errors import InvalidChoice, Unavailable
from dealordice.solver_queue import SolverQueue
from dealordice.solver_queue.cache import AnswerCache, question_key


class Doubler:
    """Blocks its thread until it is released."""

    def __init__(self):
        self.started, self.release = threading.Event(), threading.Event()
        self.calls, self.threads = [], set()

    def __call__(self, number):
        self.started.set()
        self.release.wait()
        self.calls.append(number)
        self.threads.add(threading.get_ident())
        return 2 * number


@pytest.fixture
def double():
    doubler = Doubler()
    yield doubler
    doubler.release.set()


def with_solvers(scenario):
    async def run():
        with closing(SolverQueue()) as solvers:
            async with asyncio.timeout(30):
                return await scenario(solvers)

    return asyncio.run(run())


async def asked(solve, solver, numbers):
    tasks = [asyncio.create_task(solve(solver, number)) for number in numbers]
    await asyncio.sleep(0)
    return tasks


def test_a_question_is_solved_once_and_off_the_loop_whoever_asks(double):
    async def scenario(solvers):
        hall = await asked(solvers.for_address("hall"), double, [1] * 3_000)
        other = await asked(solvers.for_address("other"), double, [1, 2])
        double.release.set()
        return [*await asyncio.gather(*hall, *other), await solvers.for_address("later")(double, 2)]

    assert with_solvers(scenario) == [2] * 3_001 + [4, 4]
    assert double.calls == [1, 2]
    [thread] = double.threads
    assert thread != threading.get_ident()


def test_addresses_take_turns_even_for_a_question_that_is_last_in_anothers_line(double):
    async def scenario(solvers):
        tasks = await asked(solvers.for_address("greedy"), double, [1, 2, 3, 4, 5])
        await asyncio.to_thread(double.started.wait)
        tasks += await asked(solvers.for_address("b"), double, [10, 11])
        tasks += await asked(solvers.for_address("c"), double, [5])
        double.release.set()
        await asyncio.gather(*tasks)

    with_solvers(scenario)
    assert double.calls == [1, 10, 5, 2, 11, 3, 4]


def test_an_address_that_fills_its_share_refuses_only_itself_and_ten_fill_the_queue(double):
    async def scenario(solvers):
        greedy = solvers.for_address("greedy")
        tasks = await asked(greedy, double, range(100))
        with pytest.raises(Unavailable, match="Your address has 100 analyses waiting"):
            await greedy(double, -1)
        for address in range(1, 10):
            tasks += await asked(
                solvers.for_address(address), double, range(address * 100, address * 100 + 100)
            )
        with pytest.raises(Unavailable, match="Too many analyses"):
            await solvers.for_address("eleventh")(double, -1)
        with solvers.long_job("greedy") as solve:
            tasks += await asked(solve, double, [1_000])
            double.release.set()
            return [*await asyncio.gather(*tasks), await greedy(double, -1)]

    assert with_solvers(scenario) == [*range(0, 2_002, 2), -2]


def test_long_jobs_are_limited_for_each_address_and_in_all():
    with closing(SolverQueue()) as solvers:
        with ExitStack() as jobs:
            for address in "abcd":
                for _ in range(50):
                    jobs.enter_context(solvers.long_job(address))
                with pytest.raises(Unavailable, match="Your address has 50 long reviews"):
                    jobs.enter_context(solvers.long_job(address))
            with pytest.raises(Unavailable, match="200 long reviews are under way"):
                jobs.enter_context(solvers.long_job("e"))
        with solvers.long_job("a") as solve:
            assert asyncio.run(solve(abs, -1)) == 1


def test_quick_work_is_done_while_a_solver_is_busy_and_its_queue_full(double):
    async def scenario(solvers):
        await asked(solvers.for_address("a"), double, range(100))
        await asyncio.to_thread(double.started.wait)
        return await solvers.run_quickly("a", abs, -1), await solvers.for_address("a")(abs, -2, quick=True)

    assert (with_solvers(scenario), double.calls) == ((1, 2), [])


def test_a_question_is_dropped_once_all_who_asked_it_have_left_unless_it_has_started(double):
    async def scenario(solvers):
        started, left, left_too, stayed = await asked(solvers.for_address("a"), double, [0, 1, 2, 2])
        leavers = [started, left, left_too, *await asked(solvers.for_address("b"), double, [1, 2])]
        await asyncio.to_thread(double.started.wait)
        for task in leavers:
            task.cancel()
        await asyncio.wait(leavers)
        double.release.set()
        return await stayed, await solvers.for_address("a")(double, 0)

    assert with_solvers(scenario) == (4, 0)
    assert double.calls == [0, 2]


def test_an_error_reaches_every_asker_and_stops_nothing():
    def refuse(_):
        raise InvalidChoice("No.")

    async def scenario(solvers):
        solve = solvers.for_address("a")
        errors = await asyncio.gather(*await asked(solve, refuse, [1, 1]), return_exceptions=True)
        return [type(error) for error in errors], await solve(abs, -1)

    assert with_solvers(scenario) == ([InvalidChoice] * 2, 1)


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = AnswerCache(max_bytes=25_000)
    cache.add("first", bytes(10_000))
    cache.add("second", bytes(10_000))
    assert cache["first"] == bytes(10_000)
    cache.add("third", bytes(10_000))
    assert (len(cache["first"]), len(cache["third"])) == (10_000, 10_000)
    with pytest.raises(KeyError):
        cache["second"]


def test_the_cache_keeps_to_its_limit_in_real_memory():
    tracemalloc.start()
    try:
        cache = AnswerCache(max_bytes=2**21)
        for number in range(15_000):
            cache.add(question_key(abs, [number]), number / 3)
        used, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0.8 < used / 2**21 < 1.2


@pytest.mark.slow
def test_the_cache_holds_the_18_figures_of_each_us_game_in_the_largest_room():
    cache = AnswerCache()
    for number in range(18 * 10_000):
        cache.add(question_key(abs, [number]), number + 0.5)
    assert cache[question_key(abs, [0])] == 0.5
