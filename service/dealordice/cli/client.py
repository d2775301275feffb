"""The terminal games' way to the API: a server's, or one that runs in this process and saves nothing."""

import asyncio
import json
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any

import httpx

from dealordice.api.services import Services
from dealordice.errors import SetupError
from dealordice.server.app import create_app
from dealordice.settings import Settings
from dealordice.storage.sqlite import SqliteDatabase

_RETRY_DELAYS = (0.5, 1, 2, 4)


class Refused(SetupError):
    """The server said no, and why."""


class GameClient:
    def __init__(self, http: httpx.Client, kind: str, fields: dict[str, Any]) -> None:
        self._http, self._root = http, f"/v1/{kind}"
        created = self._send("POST", f"{self._root}/games", fields, retry=False)
        self.game = created
        self.path = f"{self._root}/games/{created['id']}"
        self.commitment: str = created["fairness"]["commitment"]
        self._tokens = {"player": created["token"], "banker": created.get("banker_token")}

    def move(self, action: str, **fields: object) -> None:
        headers = {
            "Authorization": f"Bearer {self._tokens[self.game['turn']]}",
            "Idempotency-Key": secrets.token_hex(16),
        }
        self.game = self._send("POST", f"{self.path}/{action}", fields, headers)

    def draw(self, action: str, **fields: object) -> None:
        """A move that makes a draw carries a fresh client seed, unless the game is meant to repeat."""
        seed = None if self.game["fairness"]["seeded"] else secrets.token_hex(16)
        self.move(action, **fields, client_seed=seed)
        if self.game["fairness"]["client_seed"] != (seed or ""):
            raise SetupError("The server did not draw with the client seed that was sent. Do not trust it.")

    def read(self, part: str) -> Any:
        return self._send("GET", f"{self.path}/{part}")

    def ask(self, route: str, **fields: object) -> Any:
        """A route that belongs to no game."""
        return self._send("POST" if fields else "GET", f"{self._root}/{route}", fields or None)

    def _send(
        self,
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
                answer = self._http.request(method, path, content=body, headers=headers)
                if answer.status_code < 500 or not delays:
                    return _read(answer)
            except httpx.HTTPError as error:
                if not delays:
                    raise SetupError(f"{self._http.base_url} could not be reached: {error}") from None
            time.sleep(delays.pop(0))


def _read(answer: httpx.Response) -> Any:
    media_type = answer.headers.get("content-type", "")
    if media_type == "application/problem+json":
        problem = answer.json()
        if problem["code"] in ("game_not_found", "game_finished", "wrong_phase") or answer.is_server_error:
            raise SetupError(problem["detail"])  # Another answer from the player would not help.
        raise Refused(problem["detail"])
    if not (answer.is_success and media_type == "application/json"):
        raise SetupError(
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
        yield http


class _InProcess(httpx.BaseTransport):
    """The real application on a temporary file."""

    def __init__(self) -> None:
        self._runner = asyncio.Runner()
        self._cleanup = AsyncExitStack()
        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dealordice-"))
        database = SqliteDatabase(Path(folder, "game.db"))
        database.migrate()
        services = Services(Settings.model_construct(), database)  # the defaults, not the environment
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
