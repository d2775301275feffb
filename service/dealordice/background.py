"""The loop behind every piece of background work. No error ends it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import NoReturn

from dealordice.errors import Problem

RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


async def repeat(name: str, step: Callable[[], Awaitable[float]]) -> NoReturn:
    """Each step returns the seconds until the next. One that fails is logged, and soon tried again."""
    while True:
        try:
            seconds = await step()
        except Exception as error:
            log_failure(name, error)
            seconds = RETRY_SECONDS
        await asyncio.sleep(seconds)


def log_failure(name: str, error: Exception) -> None:
    """A problem, such as the database being away, needs no traceback. Anything else is a bug."""
    traceback = None if isinstance(error, Problem) else error
    logger.error("%s failed, and will be tried again.", name, exc_info=traceback)
