"""Calls a plug-in banker so that its faults stay its own."""

import asyncio
import ctypes
import logging
import numbers
import threading
from collections.abc import Iterable
from concurrent.futures import Future

from dealordice.deal.bankers.base import Banker, Situation
from dealordice.deal.bankers.registry import create_banker, strategies
from dealordice.deal.formats import Rules
from dealordice.errors import BankerFailed
from dealordice.money import CENTS, MAX_PRIZE

TIME_LIMIT_SECONDS = 2
MAX_CALLS = 64  # at once for each banker, stuck ones included
MAX_OFFER = 2 * MAX_PRIZE * CENTS

logger = logging.getLogger(__name__)


async def ask_plugin(rules: Rules, situation: Situation) -> int:
    """The banker's offer in cents, or BankerFailed."""
    thread, answer = _start(rules, [situation])
    try:
        [offer] = await asyncio.wait_for(asyncio.wrap_future(answer), TIME_LIMIT_SECONDS)
    except TimeoutError:
        raise _too_slow(rules, thread) from None
    return offer


def ask_plugin_about_all(rules: Rules, situations: Iterable[Situation]) -> list[int]:
    """All within the time for one offer. It blocks, so it is for a solver's thread."""
    thread, answer = _start(rules, situations)
    try:
        return answer.result(TIME_LIMIT_SECONDS)
    except TimeoutError:
        raise _too_slow(rules, thread) from None


def offer_of(banker: Banker, situation: Situation) -> int:
    amount: object = banker.offer(situation if banker.remembers else situation.without_history())
    if (
        isinstance(amount, bool)
        or not isinstance(amount, int | numbers.Integral)
        or not 0 <= int(amount) <= MAX_OFFER
    ):
        raise ValueError(f"an offer must be an int of cents from 0 to {MAX_OFFER:,}, not {amount!r}")
    return int(amount)


def _start(rules: Rules, situations: Iterable[Situation]) -> tuple[threading.Thread, Future[list[int]]]:
    name = f"banker {rules.banker}"
    if rules.banker not in strategies():
        raise failure(rules, "is not installed on this server")
    if sum(thread.name == name for thread in threading.enumerate()) >= MAX_CALLS:
        raise failure(rules, "has too many unanswered calls")

    answer: Future[list[int]] = Future()
    answer.set_running_or_notify_cancel()
    # A daemon thread of its own, because one that never returns would block a pool and the exit.
    thread = threading.Thread(target=_ask, args=(rules, situations, answer), name=name, daemon=True)
    thread.start()
    return thread, answer


def _ask(rules: Rules, situations: Iterable[Situation], answer: Future[list[int]]) -> None:
    try:
        banker = create_banker(rules)
        answer.set_result([offer_of(banker, situation) for situation in situations])
    except BaseException:  # sys.exit() too
        answer.set_exception(failure(rules, "gave no usable offer", traceback=True))


def _too_slow(rules: Rules, thread: threading.Thread) -> BankerFailed:
    _interrupt(thread)
    return failure(rules, f"took more than {TIME_LIMIT_SECONDS} seconds")


def _interrupt(thread: threading.Thread) -> None:
    """An endless loop would take the interpreter from every other game, so raise SystemExit inside it."""
    if thread.ident is not None and thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))


def failure(rules: Rules, what: str, *, traceback: bool = False) -> BankerFailed:
    logger.error("The banker %r %s.", rules.banker, what, exc_info=traceback)
    return BankerFailed(f'The banker "{rules.banker}" {what}. Nothing was changed, so try again later.')
