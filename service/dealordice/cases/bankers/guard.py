"""Calls a plug-in banker so that its faults stay its own."""

import asyncio
import ctypes
import logging
import numbers
import threading
from collections.abc import Iterable
from concurrent.futures import Future

from dealordice.cases.bankers.base import Banker, Situation
from dealordice.cases.bankers.registry import create_banker, strategies
from dealordice.cases.terms import Terms
from dealordice.errors import BankerFailed
from dealordice.money import CENTS, MAX_PRIZE

TIME_LIMIT_SECONDS = 2
MAX_CALLS = 64  # at once for each banker, stuck ones included
MAX_OFFER = 2 * MAX_PRIZE * CENTS

logger = logging.getLogger(__name__)


async def ask_plugin(terms: Terms, situation: Situation) -> int:
    """The banker's offer in cents, or BankerFailed."""
    thread, answer = _start(terms, [situation])
    try:
        [offer] = await asyncio.wait_for(asyncio.wrap_future(answer), TIME_LIMIT_SECONDS)
    except TimeoutError:
        raise _too_slow(terms, thread) from None
    return offer


def ask_plugin_about_all(terms: Terms, situations: Iterable[Situation]) -> list[int]:
    """All within the time for one offer. It blocks, so it is for a solver's thread."""
    thread, answer = _start(terms, situations)
    try:
        return answer.result(TIME_LIMIT_SECONDS)
    except TimeoutError:
        raise _too_slow(terms, thread) from None


def offer_of(banker: Banker, situation: Situation) -> int:
    amount: object = banker.offer(situation if banker.remembers else situation.without_history())
    if (
        isinstance(amount, bool)
        or not isinstance(amount, int | numbers.Integral)
        or not 0 <= int(amount) <= MAX_OFFER
    ):
        raise ValueError(f"an offer must be an int of cents from 0 to {MAX_OFFER:,}, not {amount!r}")
    return int(amount)


def _start(terms: Terms, situations: Iterable[Situation]) -> tuple[threading.Thread, Future[list[int]]]:
    name = f"banker {terms.banker}"
    if terms.banker not in strategies():
        raise failure(terms, "is not installed on this server")
    if sum(thread.name == name for thread in threading.enumerate()) >= MAX_CALLS:
        raise failure(terms, "has too many unanswered calls")

    answer: Future[list[int]] = Future()
    answer.set_running_or_notify_cancel()
    # A daemon thread of its own, because one that never returns would block a pool and the exit.
    thread = threading.Thread(target=_ask, args=(terms, situations, answer), name=name, daemon=True)
    thread.start()
    return thread, answer


def _ask(terms: Terms, situations: Iterable[Situation], answer: Future[list[int]]) -> None:
    try:
        banker = create_banker(terms)
        answer.set_result([offer_of(banker, situation) for situation in situations])
    except BaseException:  # sys.exit() too
        answer.set_exception(failure(terms, "gave no usable offer", traceback=True))


def _too_slow(terms: Terms, thread: threading.Thread) -> BankerFailed:
    _interrupt(thread)
    return failure(terms, f"took more than {TIME_LIMIT_SECONDS} seconds")


def _interrupt(thread: threading.Thread) -> None:
    """An endless loop would take the interpreter from every other game, so raise SystemExit inside it."""
    if thread.ident is not None and thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))


def failure(terms: Terms, what: str, *, traceback: bool = False) -> BankerFailed:
    logger.error("The banker %r %s.", terms.banker, what, exc_info=traceback)
    return BankerFailed(f'The banker "{terms.banker}" {what}. Nothing was changed, so try again later.')
