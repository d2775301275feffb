"""A class that asks for its reviews all at once, and one greedy address, against the last release."""

import asyncio
import itertools
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

import httpx

from benchmarks.analysis import FIRST_OFFER
from benchmarks.load import DEAL
from benchmarks.release import RELEASE
from benchmarks.rig import Rig
from tests.support.processes import ROOT, Server
from tests.support.releases import Release

_STUDENTS, _PATIENCE_SECONDS = 30, 70
_GREEDY_REQUESTS, _TRIES = 18, 10
_US_PRIZES = [cents / 100 for cents in FIRST_OFFER.remaining]
_numbers = itertools.count(1_000)  # No question with one of these has been asked before.

_Ask = Callable[[httpx.AsyncClient], Awaitable[httpx.Response]]


class _Homework(NamedTuple):
    room: str
    games: dict[str, str]  # each path, by its seat's token


def run(rig: Rig) -> None:
    for name, checkout in {
        "today": ROOT,
        f"release {RELEASE}": Release(RELEASE, rig.new_folder()).folder,
    }.items():
        command = (sys.executable, "-P", ROOT / "benchmarks/counting_solver.py", "serve")
        server = rig.start(command, database_url=rig.new_database(), PYTHONPATH=checkout / "service")
        homework = _finished_homework(server.http)
        print(name)
        asyncio.run(_class_reviews(server, homework, has_seat_reviews=checkout == ROOT))
        game = next(iter(homework.games.values()))
        asyncio.run(_beside_a_greedy_address(server, "reviews", partial(_new_review, game)))
        asyncio.run(_beside_a_greedy_address(server, "QR codes", partial(_new_qr_code, 500)))


def _finished_homework(http: httpx.Client) -> _Homework:
    """A closed `apart` room, in which every student has refused all nine offers of `us`."""

    def post(path: str, token: str = "none", **fields: object) -> Any:
        return http.post(path, json=fields, headers=_bearer(token)).raise_for_status().json()

    created = post(f"{DEAL}/rooms", mode="apart", format="us", swap=False)
    homework = _Homework(f"{DEAL}/rooms/{created['id']}", {})
    for number in range(_STUDENTS):
        token = post(f"{homework.room}/seats", name=f"Table {number}")["token"]
        game = homework.games[token] = f"{DEAL}/games/{post(f'{homework.room}/games', token)['id']}"
        view, closed = post(f"{game}/pick", token, case=26), iter(range(1, 26))
        while view["phase"] == "open":
            post(f"{game}/open", token, cases=list(itertools.islice(closed, view["left_to_open"])))
            post(f"{game}/offer", token)
            view = post(f"{game}/decision", token, deal=False)
    post(f"{homework.room}/close", created["token"])
    return homework


async def _class_reviews(server: Server, homework: _Homework, *, has_seat_reviews: bool) -> None:
    """Each phone asks as its release's page does, and asks again a second after a refusal."""
    path = homework.room + ("/seat/review" if has_seat_reviews else "/review?limit=50")
    statuses = Counter[int]()

    async def ask_until_served(http: httpx.AsyncClient, path: str, token: str) -> None:
        while (
            status := (await http.get(path, headers=_bearer(token))).status_code
        ) == httpx.codes.SERVICE_UNAVAILABLE:
            statuses[status] += 1
            await asyncio.sleep(1)
        statuses[status] += 1

    waves = {
        f"{_STUDENTS} phones": [(path, token) for token in homework.games],
        "then the room's review": [(f"{homework.room}/review.csv", "none")],
    }
    async with _client(server, "127.0.0.1") as http:
        for name, requests in waves.items():
            statuses.clear()
            started, solves = time.perf_counter(), _solves(server)
            asking = [asyncio.create_task(ask_until_served(http, *request)) for request in requests]
            await asyncio.wait(asking, timeout=_PATIENCE_SECONDS)
            seconds = time.perf_counter() - started
            await _stop(asking)
            print(
                f"  {name}: {statuses[200]} served in {seconds:.2f} s, "
                f"with {statuses[503]} refusals and {_solves(server) - solves} solves"
            )


async def _beside_a_greedy_address(server: Server, what: str, greedy_request: _Ask) -> None:
    requests: dict[str, _Ask] = {
        "a QR code": partial(_new_qr_code, 50),
        "a sheet": lambda http: http.post(f"{DEAL}/sheets", json={"text": f"1\n2\n{next(_numbers)}"}),
        "advice at 7 prizes": partial(_new_advice, "ten-case", [1, 100, 500, 1_000, 10_000, 25_000, 100_000]),
        "advice at 20 prizes": partial(_new_advice, "us", _US_PRIZES),
    }

    async def without_pause(http: httpx.AsyncClient) -> None:
        while True:
            await greedy_request(http)

    print(f"  beside an address that keeps {_GREEDY_REQUESTS} requests for {what} open")
    async with _client(server, "127.0.0.2") as greedy, _client(server, "127.0.0.1") as http:
        hogging = [asyncio.create_task(without_pause(greedy)) for _ in range(_GREEDY_REQUESTS)]
        await asyncio.sleep(1)
        for name, request in requests.items():
            solves, answers = _solves(server), [await request(http) for _ in range(_TRIES)]
            waits = [answer.elapsed.total_seconds() * 1_000 for answer in answers if answer.is_success]
            median = f", in a median of {statistics.median(waits):,.0f} ms" if waits else ""
            solves = _solves(server) - solves
            print(f"    {name}: {len(waits)} of {_TRIES} served{median}; {solves} solves in all")
        await _stop(hogging)


async def _new_review(game: str, http: httpx.AsyncClient) -> httpx.Response:
    return await http.get(f"{game}/review", params={"wealth": next(_numbers)})


async def _new_qr_code(characters: int, http: httpx.AsyncClient) -> httpx.Response:
    return await http.post("/v1/qr-codes", json={"text": str(next(_numbers)).ljust(characters, "x")})


async def _new_advice(format: str, remaining: list[float], http: httpx.AsyncClient) -> httpx.Response:
    fields = {"format": format, "remaining": remaining, "wealth": next(_numbers)}
    return await http.post(f"{DEAL}/analysis", json=fields)


def _client(server: Server, address: str) -> httpx.AsyncClient:
    transport = httpx.AsyncHTTPTransport(local_address=address, verify=False)
    return httpx.AsyncClient(base_url=server.url, transport=transport, timeout=120, trust_env=False)


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def _solves(server: Server) -> int:
    [count] = re.findall(r"^benchmark_solves_total (\S+)", server.http.get("/metrics").text, re.MULTILINE)
    return round(float(count))


async def _stop(tasks: list[asyncio.Task[None]]) -> None:
    """Raises the error of any that has failed."""
    for task in tasks:
        if not task.cancel():
            task.result()
    await asyncio.wait(tasks)
