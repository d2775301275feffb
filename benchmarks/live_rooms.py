"""Rooms played over HTTP by a host and phones. Each works out for itself what the scores must be."""

import asyncio
import itertools
import math
import secrets
import time
from collections.abc import Awaitable, Iterable, Iterator, Sequence
from typing import Any, ClassVar

from benchmarks.browser import Browser, Trouble
from benchmarks.load import DEAL, DICE, bearer, get, post
from benchmarks.phones import Phone, Screen, data_of

_SEATS_PER_ARRIVAL = 50  # In a large room, several phones arrive at once. Their joins then share a sync.


async def in_lanes(lanes: int, jobs: Iterator[Awaitable[object]]) -> None:
    """Does all the jobs, so many at a time."""

    async def lane() -> None:
        for job in jobs:
            await job

    await asyncio.gather(*(lane() for _ in range(lanes)))


class LiveRoom:
    ROOT: ClassVar[str]
    RULES: ClassVar[dict[str, Any]]

    def __init__(self, ports: Sequence[int], trouble: Trouble) -> None:
        """The host uses the first port, and the phones are spread over all of them."""
        self._ports, self._trouble = ports, trouble
        self.screen = Screen(Browser(ports[0], trouble), "")
        self.phones: list[Phone] = []
        self._view: dict[str, Any] = {}

    async def open(self, seats: int) -> None:
        """The phones join, and then each opens its stream."""
        request = post(f"{self.ROOT}/rooms", {**self.RULES, "max_seats": seats})
        self._view = data_of(await self.screen.browser.send(request))
        self._token = self._view["token"]
        self._path = self.screen.room_path = f"{self.ROOT}/rooms/{self._view['id']}"
        for port in itertools.islice(itertools.cycle(self._ports), seats):
            self.phones.append(Phone(Browser(port, self._trouble), self._path))
        at_once = math.ceil(seats / _SEATS_PER_ARRIVAL)
        await in_lanes(at_once, (phone.join(f"Seat {n}") for n, phone in enumerate(self.phones, start=1)))
        self.phones.sort(key=lambda phone: phone.number)
        await in_lanes(at_once, (device.watch() for device in (self.screen, *self.phones)))

    async def settle(self) -> float:
        """Gives the time at which the last phone knew its own score."""
        prompt = self._prompt
        told = asyncio.gather(*(phone.leaves(prompt) for phone in self.phones))
        await self._move("settle", prompt=prompt)
        return max(await told)

    async def close(self) -> None:
        await asyncio.gather(*(device.close() for device in (self.screen, *self.phones)))

    @property
    def _prompt(self) -> int:
        return int(self._view["prompt"]["number"])

    async def _move(self, action: str, **fields: object) -> None:
        headers = f"{bearer(self._token)}Idempotency-Key: {secrets.token_hex(16)}\r\n"
        self._view = data_of(await self.screen.browser.send(post(f"{self._path}/{action}", fields, headers)))

    def _require_scores(self, seats: Iterable[dict[str, Any]], expected: dict[int, Any]) -> None:
        for phone, seat in zip(self.phones, seats, strict=True):
            if (seat["number"], seat["score"]) != (phone.number, expected[phone.number]):
                raise RuntimeError(f"Seat {phone.number} should have {expected[phone.number]}, not {seat}.")


class DiceRoom(LiveRoom):
    """Stakes and numbers differ between seats, so that balances do."""

    ROOT = DICE
    RULES: ClassVar[dict[str, Any]] = {"balance": 10**6}

    async def open(self, seats: int) -> None:
        await super().open(seats)
        self._balances = {phone.number: self.RULES["balance"] for phone in self.phones}

    async def bet(self) -> None:
        await asyncio.gather(
            *(phone.answer("bets", self._prompt, bets=[_bet_of(phone.number)]) for phone in self.phones)
        )

    def check(self) -> None:
        """Call it once after each settle."""
        for number in self._balances:
            bet = _bet_of(number)
            hits = self._view["last_roll"]["dice"].count(bet["number"])
            self._balances[number] += bet["amount"] * (hits or -1)
        self._require_scores((data_of(phone.seat) for phone in self.phones), self._balances)


def _bet_of(seat: int) -> dict[str, int]:
    return {"amount": 1 + seat % 97, "number": 1 + seat % 6}


class UkClass(LiveRoom):
    """Two seats in five deal, spread over the six offers. Of the rest, those with odd numbers swap.

    Nobody stops to think. The host settles once the big screen has counted every answer, and goes on once
    every phone has the result.
    """

    ROOT = DEAL
    RULES: ClassVar[dict[str, Any]] = {"format": "uk"}
    _OTHER_CASE, _HELD_CASE = 21, 22

    async def play(self) -> list[float]:
        """Gives the seconds from each settle until the last phone knew its own score."""
        waits, cases = [], iter(range(1, self._OTHER_CASE))
        self._seats_shown: list[list[bytes]] = []
        await self._move("pick", case=self._HELD_CASE)
        for round_number, to_open in enumerate(self._view["rules"]["rounds"], start=1):
            for case in itertools.islice(cases, to_open):
                await self._move("open", case=case, round=round_number)
            await self._move("offer", round=round_number)
            still_in = [phone for phone in self.phones if not 0 < _deals_in(phone) < round_number]
            waits.append(
                await self._ask("decision", "deal", {p: _deals_in(p) == round_number for p in still_in})
            )
        still_in = [phone for phone in self.phones if not _deals_in(phone)]
        waits.append(await self._ask("swap", "swap", {phone: _swaps(phone) for phone in still_in}))
        return waits

    async def check(self) -> None:
        """What each phone showed after each settle, and the final standings."""
        for settles, seats in enumerate(self._seats_shown, start=1):
            self._require_scores(map(data_of, seats), self._scores_after(settles))
        rows = data_of(await self.screen.browser.send(get(f"{self._path}/standings?limit=1000")))["items"]
        final = self._scores_after(len(self._seats_shown))
        self._require_scores(sorted(rows, key=lambda row: row["number"]), final)

    async def _ask(self, action: str, field: str, choices: dict[Phone, bool]) -> float:
        prompt = self._prompt
        await asyncio.gather(
            *(phone.answer(action, prompt, **{field: choice}) for phone, choice in choices.items()),
            *(phone.reaches(prompt) for phone in self.phones if phone not in choices),
        )
        await self.screen.until(lambda: (self.screen.prompt, self.screen.answered) == (prompt, len(choices)))
        started = time.perf_counter()
        told_at = await self.settle()
        self._seats_shown.append([phone.seat for phone in self.phones])
        return told_at - started

    def _scores_after(self, settles: int) -> dict[int, float | None]:
        offers, cases = self._view["offers"], self._view["cases"]

        def score(phone: Phone) -> Any:
            if round_number := _deals_in(phone):
                return offers[round_number - 1]["amount"] if round_number <= settles else None
            case = self._OTHER_CASE if _swaps(phone) else self._HELD_CASE
            return cases[case - 1]["amount"] if settles > len(offers) else None

        return {phone.number: score(phone) for phone in self.phones}


def _deals_in(phone: Phone) -> int:
    """The round, or 0 for never."""
    place = phone.number % 15
    return place if place <= 6 else 0


def _swaps(phone: Phone) -> bool:
    return phone.number % 2 == 1


async def play_classes(
    ports: Sequence[int], classes: int, seats: int, trouble: Trouble
) -> tuple[float, list[float]]:
    """Plays them all at once, and checks them. Gives the seconds of play, and those of every settle."""
    rooms = [UkClass(ports[:: 1 if number % 2 else -1], trouble) for number in range(classes)]
    try:
        async with asyncio.timeout(300):
            await asyncio.gather(*(room.open(seats) for room in rooms))
            started = time.perf_counter()
            waits = await asyncio.gather(*(room.play() for room in rooms))
            seconds = time.perf_counter() - started
            await asyncio.gather(*(room.check() for room in rooms))
    finally:
        await asyncio.gather(*(room.close() for room in rooms))
    return seconds, list(itertools.chain(*waits))
