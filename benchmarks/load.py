"""Plays real games over bare sockets, since an HTTP library would be slower than the server."""

import asyncio
import json
import math
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

import uvloop

from tests.support.processes import Server

DEAL, DICE = "/v1/deal-or-no-deal", "/v1/chuck-a-luck"
Move = tuple[str, dict[str, Any]]
Script = deque[bytes]

BET: Move = ("bets", {"amount": 1, "number": 4, "client_seed": "0123456789abcdef"})


def _whole_ten_case_game() -> Iterator[Move]:
    yield "pick", {"case": 10, "client_seed": "0123456789abcdef"}
    for cases in ((1, 2, 3), (4, 5), (6, 7), (8,)):
        yield from (("open", {"case": case}) for case in cases)
        yield from (("offer", {}), ("decision", {"deal": False}))


DEAL_MOVES = list(_whole_ten_case_game())


def bearer(token: str) -> str:
    return f"Authorization: Bearer {token}\r\n"


def get(path: str, headers: str = "") -> bytes:
    return f"GET {path} HTTP/1.1\r\nHost: bench\r\n{headers}\r\n".encode()


def post(path: str, fields: dict[str, Any], headers: str = "") -> bytes:
    body = json.dumps(fields)
    head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json\r\n{headers}"
    return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def script(root: str, game: dict[str, Any], moves: Iterable[Move], *, keyed: bool = False) -> Script:
    def headers() -> str:
        key = f"Idempotency-Key: {secrets.token_hex(16)}\r\n" if keyed else ""
        return bearer(game["token"]) + key

    return deque(post(f"{root}/games/{game['id']}/{action}", fields, headers()) for action, fields in moves)


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def send(self, request: bytes) -> bytes:
        self._writer.write(request)
        head = await self._reader.readuntil(b"\r\n\r\n")
        body = await self._reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"A request failed: {head!r} {body!r}")
        return body


@asynccontextmanager
async def connected(server: Server) -> AsyncIterator[Connection]:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        yield Connection(reader, writer)
    finally:
        writer.close()


def create_games(server: Server, root: str, count: int) -> list[dict[str, Any]]:
    request = post(f"{root}/games", {"balance": 10**6} if root == DICE else {})
    wanted, games = iter(range(count)), []

    async def create() -> None:
        async with connected(server) as connection:
            for _ in wanted:
                games.append(json.loads(await connection.send(request)))

    async def create_all() -> None:
        await asyncio.gather(*(create() for _ in range(8)))

    uvloop.run(create_all())
    return games


async def play(server: Server, scripts: deque[Script], connections: int, seconds: float = math.inf) -> float:
    """Moves a second, until the time or the scripts run out. Unfinished scripts are put back."""
    moves, started = 0, time.perf_counter()

    async def player() -> None:
        nonlocal moves
        async with connected(server) as connection:
            while scripts:
                requests = scripts.popleft()
                while requests:
                    if time.perf_counter() - started > seconds:
                        scripts.appendleft(requests)
                        return
                    await connection.send(requests.popleft())
                    moves += 1

    await asyncio.gather(*(player() for _ in range(connections)))
    return moves / (time.perf_counter() - started)


class Players:
    """An even mix of both games' moves. Games are created between measurements, never during one."""

    def __init__(self, server: Server, *, keyed: bool = False) -> None:
        self.server, self._keyed = server, keyed
        self._scripts: deque[Script] = deque()
        self._fastest = 500.0

    def rate(self, connections: int = 64, seconds: float = 2, beside: Sequence[Any] = ()) -> float:
        """`beside` holds coroutines to run meanwhile."""
        self._prepare(connections + math.ceil(1.5 * self._fastest * seconds / len(DEAL_MOVES)))

        async def measure() -> float:
            others = [asyncio.create_task(other) for other in beside]
            rate = await play(self.server, self._scripts, connections, seconds)
            for other in others:
                if not other.cancel():
                    other.result()
            return rate

        rate = uvloop.run(measure())
        self._fastest = max(self._fastest, rate)
        return rate

    def _prepare(self, games: int) -> None:
        pairs = max(0, games - len(self._scripts)) // 2
        for deal, dice in zip(
            create_games(self.server, DEAL, pairs), create_games(self.server, DICE, pairs), strict=True
        ):
            self._scripts.append(script(DEAL, deal, DEAL_MOVES, keyed=self._keyed))
            self._scripts.append(script(DICE, dice, [BET] * len(DEAL_MOVES), keyed=self._keyed))
