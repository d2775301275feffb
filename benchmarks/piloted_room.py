"""A room on autopilot, seen from outside: a screen notes when each deadline is met, and some seats answer."""

import asyncio
import random
import time
from datetime import datetime
from typing import Any, NamedTuple

from benchmarks.browser import Browser, Refused, Trouble
from benchmarks.load import post
from benchmarks.phones import Screen, data_of
from benchmarks.stocking import SeatedRoom

# Nobody deals, so that as many answer every prompt.
_NO_DEAL: tuple[str, dict[str, Any]] = ("decision", {"deal": False})
_BET: tuple[str, dict[str, Any]] = ("bets", {"bets": [{"amount": 1, "number": 4}]})


class Deadline(NamedTuple):
    """Times are in seconds since the epoch. The server is on this machine, so it has the same clock."""

    action: str
    due_at: float
    acted_at: float
    heard_at: float


class PilotedRoom(Screen):
    def __init__(self, port: int, trouble: Trouble, room: SeatedRoom, answering: int) -> None:
        super().__init__(Browser(port, trouble), room.path)
        self._host = room.host
        self._phones = {seat: Browser(port, trouble) for seat in room.seats[:answering]}
        self._turns = {seat: asyncio.Lock() for seat in self._phones}  # A phone sends one request at a time.
        self.deadlines: list[Deadline] = []
        self.answers = self.late_answers = 0
        self._action = ""
        self._due_at: float | None = None

    async def start(self, **pace: int) -> None:
        await self.browser.send(post(f"{self.room_path}/autopilot", {"on": True, **pace}, self._host))

    async def passes(self, moment: float) -> None:
        """Waits for every deadline up to that moment, so that the latest of them are not left out."""
        await self.until(lambda: self.deadlines and (self._due_at is None or self._due_at > moment))

    async def close(self) -> None:
        await super().close()
        for phone in self._phones.values():
            phone.close()

    def _show(self, state: bytes) -> None:
        heard_at, room = time.time(), data_of(state)
        due_at = _seconds(room["autopilot"]["next_at"]) if room["autopilot"] else None
        if due_at != self._due_at:
            if self._due_at:
                # Seats answer only a prompt that this screen has shown, so the last change is the clock's.
                acted_at = _seconds(room["updated_at"])
                self.deadlines.append(Deadline(self._action, self._due_at, acted_at, heard_at))
            self._due_at, self._action = due_at, room["actions"][0] if due_at else ""
            if due_at and room["prompt"]:
                for seat in self._phones:
                    self._start(self._answer(seat, room, random.uniform(0, due_at - heard_at)))
        super()._show(state)

    async def _answer(self, seat: str, room: dict[str, Any], after_seconds: float) -> None:
        action, fields = _NO_DEAL if room["phase"] == "decide" else _BET
        request = post(f"{self.room_path}/{action}", {"prompt": room["prompt"]["number"], **fields}, seat)
        await asyncio.sleep(after_seconds)
        async with self._turns[seat]:
            try:
                await self._phones[seat].send(request)
                self.answers += 1
            except Refused as refusal:
                if "prompt_closed" not in str(refusal):
                    raise
                self.late_answers += 1


def _seconds(time_text: str) -> float:
    return datetime.fromisoformat(time_text).timestamp()
