"""The devices in a room, which ask the server for what the page would.

They keep messages as bytes, to be parsed and checked once the clock has stopped.
"""

import asyncio
import json
import re
import secrets
import time
from collections.abc import Callable, Coroutine
from typing import Any

from benchmarks.browser import Browser
from benchmarks.load import bearer, get, post

_PROMPT = re.compile(rb'"prompt":\{"number":(\d+),"answered":(\d+)')


def data_of(message: bytes) -> Any:
    """Parses a stream's message, or a response's body."""
    return json.loads(message[message.index(b"{") : message.rindex(b"}") + 1])


class Screen:
    """Shows the room's newest state, as a projector does."""

    def __init__(self, browser: Browser, room_path: str) -> None:
        self.browser, self.room_path = browser, room_path
        self.state = b""
        self.prompt: int | None = None
        self.answered = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._failure: BaseException | None = None
        self._waiting: tuple[Callable[[], object], asyncio.Future[float]] | None = None

    async def watch(self) -> None:
        self._start(self.browser.follow(self._stream_request(), self._receive))
        await self.until(lambda: self.state)

    def until(self, condition: Callable[[], object]) -> asyncio.Future[float]:
        """Gives the time at which the condition came true. Only one can be waited for at a time."""
        future = asyncio.get_running_loop().create_future()
        self._waiting = condition, future
        self._wake()
        return future

    def reaches(self, prompt: int) -> asyncio.Future[float]:
        return self.until(lambda: self.prompt == prompt)

    def leaves(self, prompt: int) -> asyncio.Future[float]:
        return self.until(lambda: self.prompt != prompt)

    def counts(self, answers: int) -> asyncio.Future[float]:
        return self.until(lambda: self.answered == answers)

    async def close(self) -> None:
        self.browser.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _stream_request(self) -> bytes:
        return get(f"{self.room_path}/stream")

    def _receive(self, message: bytes) -> None:
        if message.startswith(b"event: state\n"):
            self._show(message)

    def _show(self, state: bytes) -> None:
        self.state = state
        self.prompt, self.answered = _prompt_in(state)
        self._wake()

    def _wake(self) -> None:
        if not self._waiting or self._waiting[1].done():
            return
        condition, future = self._waiting
        if self._failure:
            future.set_exception(self._failure)
        elif condition():
            future.set_result(time.perf_counter())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and task.exception():
            self._failure = task.exception()
            self._wake()


class Phone(Screen):
    """Follows its seat's stream, where a changed seat comes before the state. It fetches nothing."""

    def __init__(self, browser: Browser, room_path: str) -> None:
        super().__init__(browser, room_path)
        self.number = 0
        self.seat = b""
        """The seat as it was known when the state was shown."""
        self._newest_seat = b""
        self._token = secrets.token_hex(16)

    async def join(self, name: str) -> None:
        seat = await self.browser.send(post(f"{self.room_path}/seats", {"name": name, "token": self._token}))
        self.number = data_of(seat)["number"]

    async def answer(self, action: str, prompt: int, **fields: object) -> None:
        """Waits until it has been shown the prompt."""
        await self.reaches(prompt)
        request = post(f"{self.room_path}/{action}", {"prompt": prompt, **fields}, bearer(self._token))
        await self.browser.send(request)

    def _stream_request(self) -> bytes:
        return get(f"{self.room_path}/seat/stream", bearer(self._token))

    def _receive(self, message: bytes) -> None:
        if message.startswith(b"event: state\n"):
            self.seat = self._newest_seat
            self._show(message)
        elif message.startswith(b"event: seat\n"):
            self._newest_seat = message


def _prompt_in(state: bytes) -> tuple[int | None, int]:
    """Its number, and how many have answered it."""
    match = _PROMPT.search(state)
    return (int(match[1]), int(match[2])) if match else (None, 0)
