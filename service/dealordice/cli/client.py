"""The terminal games' way to the API: a server's, or one that runs in this process and saves nothing."""

import asyncio
import json
import secrets
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

import httpx

from dealordice.api.services import Services
from dealordice.catalogue import ROOM_KINDS
from dealordice.errors import SetupError
from dealordice.server.app import create_app
from dealordice.settings import Settings
from dealordice.storage.sqlite import SqliteDatabase
from dealordice.version import VERSION

_RETRY_DELAYS = (0.5, 1, 2, 4)
# The API's own words for these speak of headers and routes.
_NO_KEY = "This server asks for a key. Give it with --api-key."
_WRONG_TOKEN = "The server does not know that token. Check --token, and --banker-token if there is one."
_MOVED_ON = "A move was made in this game from somewhere else."


class Refused(SetupError):
    """The server said no. The message names the fields at fault; `plain` is for an answer just typed."""

    def __init__(self, detail: str, reasons: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.plain = " ".join(dict.fromkeys(reasons)) or detail


class Interrupted(SetupError):
    """Play cannot go on just now, but the game is still there."""


class Ticket(NamedTuple):
    """All that it takes to come back to a game."""

    game_id: str
    token: str
    banker_token: str | None
    commitment: str | None
    """The one that the game began with, if it was kept."""


class GameClient:
    def __init__(self, http: httpx.Client, kind: str, ticket: Ticket, game: dict[str, Any]) -> None:
        self._http, self._root = http, f"/v1/{kind}"
        self._path = f"{self._root}/games/{ticket.game_id}"
        self.url = str(http.base_url).rstrip("/")
        self.ticket = ticket
        self.game = game
        self.commitment: str = game["fairness"]["commitment"]
        self.entered: bool = game["draws"] == "entered"

    @classmethod
    def create(cls, http: httpx.Client, kind: str, fields: dict[str, Any]) -> Self:
        game = _send(http, "POST", f"/v1/{kind}/games", fields, retry=False)
        ticket = Ticket(game["id"], game["token"], game.get("banker_token"), game["fairness"]["commitment"])
        client = cls(http, kind, ticket, game)
        if client.entered and fields.get("draws") in (None, "server"):
            raise SetupError("The server did not commit to its draws. Do not trust it.")
        return client

    @classmethod
    def resume(cls, http: httpx.Client, kind: str, ticket: Ticket) -> Self:
        client = cls(http, kind, ticket, _send(http, "GET", f"/v1/{kind}/games/{ticket.game_id}"))
        if ticket.commitment and client.entered:
            raise SetupError(
                "The server says that this game's draws are entered, so it has no commitment. "
                "If it began with the one that you gave, do not trust the server."
            )
        if ticket.commitment not in (None, client.commitment):
            raise SetupError(
                f"The server's commitment, {client.commitment}, is not the one that you gave. "
                "If you copied yours rightly, do not trust the server."
            )
        return client

    def move(self, action: str, **fields: object) -> None:
        # `turn` describes only the first of the actions. The others are the player's.
        is_bankers = self.game["turn"] == "banker" and action == self.game["actions"][0]
        token = self.ticket.banker_token if is_bankers else self.ticket.token
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": secrets.token_hex(16)}
        self.game = _send(self._http, "POST", f"{self._path}/{action}", fields, headers)

    def draw(self, action: str, **fields: object) -> None:
        """A move that makes a draw carries a fresh client seed, unless the game is meant to repeat or
        its draws are entered."""
        if self.entered:
            self.move(action, **fields)
            return
        seed = None if self.game["fairness"]["seeded"] else secrets.token_hex(16)
        self.move(action, **fields, client_seed=seed)
        if self.game["fairness"]["client_seed"] != (seed or ""):
            raise SetupError("The server did not draw with the client seed that was sent. Do not trust it.")

    def read(self, part: str) -> Any:
        return _send(self._http, "GET", f"{self._path}/{part}")

    def ask(self, route: str, **fields: object) -> Any:
        """A route that belongs to no game."""
        return _send(self._http, "POST" if fields else "GET", f"{self._root}/{route}", fields or None)


def _send(
    http: httpx.Client,
    method: str,
    path: str,
    fields: dict[str, Any] | None = None,
    headers: dict[str, str] | None = None,
    *,
    retry: bool = True,
) -> Any:
    body = None if fields is None else json.dumps(fields, default=float)
    delays = list(_RETRY_DELAYS) if retry else []
    while True:
        try:
            answer = http.request(method, path, content=body, headers=headers)
            if answer.status_code < 500 or not delays:
                return _read(answer)
        except httpx.HTTPError as error:
            if not delays:
                raise Interrupted(f"{http.base_url} could not be reached: {error}") from None
        time.sleep(delays.pop(0))


def _failure(problem: dict[str, Any]) -> SetupError:
    """Only after a Refused could another answer from the player help."""
    match problem["code"]:
        case "game_not_found":
            return SetupError(problem["detail"])
        case "wrong_token":
            return SetupError(_WRONG_TOKEN)
        case "game_finished" | "wrong_phase":
            return Interrupted(_MOVED_ON)
        case "banker_failed":
            return Interrupted(problem["detail"])
        case "api_key_required":
            return Refused(_NO_KEY)
        case "rate_limited":
            return Refused("Too many games were started from this address. Try again in a minute.")
    if problem["status"] >= 500:
        return Interrupted(f"The server could not do that just now ({problem['title'].lower()}).")
    return Refused(problem["detail"], [_for_a_typist(fault) for fault in problem.get("errors", ())])


def _for_a_typist(fault: dict[str, Any]) -> str:
    """The faults that a typed answer can have. Any other keeps the server's sentence."""
    match fault:
        case {"code": "out_of_range", "expected": kind, "minimum": low, "maximum": high}:
            number = "a whole number" if kind == "integer" else "a number"
            return f"This is out of range. Type {number} from {low:,} to {high:,}."
        case {"code": "too_precise", "decimals": 0}:
            return "Type a whole number, with no fraction."
        case {"code": "too_precise", "decimals": decimals}:
            return f"Type at most {decimals} decimals. Nothing is rounded for you."
        case {"code": "too_many", "maximum": most}:
            return f"Type at most {most} in this list."
    return str(fault["detail"])


def _read(answer: httpx.Response) -> Any:
    media_type = answer.headers.get("content-type", "")
    if media_type == "application/problem+json":
        raise _failure(answer.json())
    if not (answer.is_success and media_type == "application/json"):
        raise Interrupted(
            f"{answer.url} answered {answer.status_code}, and not as a Deal or Dice server does."
        )
    return answer.json()


@contextmanager
def connect(url: str | None, api_key: str | None) -> Iterator[httpx.Client]:
    if url is None:
        with httpx.Client(transport=_InProcess(), base_url="http://local") as http:
            yield http
        return
    try:
        base_url = httpx.URL(url if "://" in url else f"http://{url}")
    except httpx.InvalidURL as error:
        raise SetupError(f"--url is not a URL: {error}") from None
    with httpx.Client(
        base_url=base_url, headers={b"X-API-Key": (api_key or "").encode()}, timeout=15
    ) as http:
        _require_same_release(http)
        yield http


def _require_same_release(http: httpx.Client) -> None:
    release = _send(http, "GET", "/healthz", retry=False).get("version", "1.2 or earlier")
    if release != VERSION:
        raise SetupError(
            f"That server runs release {release}, and this command is release {VERSION}. "
            "--url needs the same release on both, so upgrade the older one."
        )


class _InProcess(httpx.BaseTransport):
    """The real application on a temporary file."""

    def __init__(self) -> None:
        self._runner = asyncio.Runner()
        self._cleanup = AsyncExitStack()
        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dealordice-"))
        database = SqliteDatabase(Path(folder, "game.db"))
        database.migrate()
        settings = Settings.model_construct()  # the defaults, not the environment
        services = Services(settings, database, ROOM_KINDS.values())
        self._runner.run(self._cleanup.enter_async_context(services.running()))
        self._app = httpx.ASGITransport(create_app(services))

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        async def exchange() -> httpx.Response:
            answer = await self._app.handle_async_request(request)
            return httpx.Response(answer.status_code, headers=answer.headers, content=await answer.aread())

        return self._runner.run(exchange())

    def close(self) -> None:
        with self._runner:
            self._runner.run(self._cleanup.aclose())
