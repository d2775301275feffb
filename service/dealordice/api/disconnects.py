"""Stops work that nobody is waiting for."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from starlette.requests import ClientDisconnect
from starlette.types import Receive

T = TypeVar("T")


async def while_connected(receive: Receive, work: Awaitable[T]) -> T:
    """If the client leaves first, the work is cancelled and ClientDisconnect is raised."""
    try:
        async with asyncio.timeout(None) as deadline:
            listening = asyncio.create_task(_expire_on_disconnect(receive, deadline))
            try:
                return await work
            finally:
                listening.cancel()
    except TimeoutError:
        if deadline.expired():
            raise ClientDisconnect from None
        raise


async def _expire_on_disconnect(receive: Receive, deadline: asyncio.Timeout) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    deadline.reschedule(0)
