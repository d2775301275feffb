"""Calls a plug-in banker so that its faults stay its own."""

import asyncio
import ctypes
import logging
import numbers
import threading
from concurrent.futures import Future

from dealordice.deal.bankers.base import Situation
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
    name = f"banker {rules.banker}"
    if rules.banker not in strategies():
        raise failure(rules, "is not installed on this server")
    if sum(thread.name == name for thread in threading.enumerate()) >= MAX_CALLS:
        raise failure(rules, "has too many unanswered calls")

    answer: Future[int] = Future()
    answer.set_running_or_notify_cancel()
    # A daemon thread of its own, because one that never returns would block a pool and the exit.
    thread = threading.Thread(target=_ask, args=(rules, situation, answer), name=name, daemon=True)
    thread.start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(answer), TIME_LIMIT_SECONDS)
    except TimeoutError:
        _interrupt(thread)
        raise failure(rules, f"took more than {TIME_LIMIT_SECONDS} seconds") from None


def checked_offer(amount: object) -> int:
    if (
        isinstance(amount, bool)
        or not isinstance(amount, int | numbers.Integral)
        or not 0 <= int(amount) <= MAX_OFFER
    ):
        raise ValueError(f"an offer must be an int of cents from 0 to {MAX_OFFER:,}, not {amount!r}")
    return int(amount)


def _ask(rules: Rules, situation: Situation, answer: Future[int]) -> None:
    try:
        answer.set_result(checked_offer(create_banker(rules).offer(situation)))
    except BaseException:  # sys.exit() too
        answer.set_exception(failure(rules, "gave no usable offer", traceback=True))


def _interrupt(thread: threading.Thread) -> None:
    """An endless loop would take the interpreter from every other game, so raise SystemExit inside it."""
    if thread.ident is not None and thread.is_alive():
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))


def failure(rules: Rules, what: str, *, traceback: bool = False) -> BankerFailed:
    logger.error("The banker %r %s.", rules.banker, what, exc_info=traceback)
    return BankerFailed(f'The banker "{rules.banker}" {what}. Nothing was changed, so try again later.')
