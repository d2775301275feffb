"""How a game declares its own routes, and what each of them calls to create or to move."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from dealordice import errors
from dealordice.api import headers
from dealordice.api.problems import problems
from dealordice.api.route import JsonResponse, LenientRoute
from dealordice.api.services import Services
from dealordice.engine.games import Attempt, Retry
from dealordice.engine.kind import Kind, S, Saved
from dealordice.engine.schemas import NewGame

Decorator = Callable[[Callable[..., Any]], Any]

GAME_ID = {
    "name": "id",
    "in": "path",
    "required": True,
    "description": "The game's id.",
    "schema": {"type": "string"},
}
BEARER: list[dict[str, list[str]]] = [{"token": []}]
SERVER_PROBLEMS = (errors.InternalError, errors.Unavailable)
BODY_PROBLEMS = (errors.MalformedJson, errors.BodyTooLarge, errors.InvalidRequest)
READ_PROBLEMS = (errors.GameNotFound, errors.InvalidRequest, *SERVER_PROBLEMS)
TOKEN_PROBLEMS = (errors.GameNotFound, errors.TokenRequired, errors.WrongToken, errors.VersionMismatch)


class _GuardedRoute(LenientRoute):
    def admit(self, request: Request) -> None:
        Services.of(request).admission.require_key(request.headers.get("x-api-key", ""))


class GameRouter(APIRouter, Generic[S]):
    def __init__(self, kind: Kind[S]) -> None:
        super().__init__(
            prefix=f"/v1/{kind.name}",
            tags=[kind.title],
            route_class=LenientRoute,
            generate_unique_id_function=lambda route: route.name,
        )
        self.kind = kind

    def guarded(self, path: str, *refusals: type[errors.Problem], **route: Any) -> Decorator:
        """Declare a POST that needs the API key, on servers that have one."""
        responses = problems(errors.ApiKeyRequired, *BODY_PROBLEMS, *SERVER_PROBLEMS, *refusals)
        return partial(
            self.add_api_route,
            path,
            methods=["POST"],
            route_class_override=_GuardedRoute,
            responses=route.pop("responses", {}) | responses,
            openapi_extra={"security": [{}, {"api_key": []}]},
            **route,
        )

    def creation(self, *refusals: type[errors.Problem]) -> Decorator:
        return self.guarded(
            "/games",
            errors.RateLimited,
            *refusals,
            status_code=201,
            response_model=self.kind.schemas.created,
            response_description="The new game, with its token.",
            responses={201: headers.describe_answer_headers("Location", "ETag")},
        )

    def move(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        common = (
            *BODY_PROBLEMS,
            *TOKEN_PROBLEMS,
            errors.IdempotencyKeyReused,
            errors.GameFinished,
            *SERVER_PROBLEMS,
        )
        return self.post(
            f"/games/{{id}}/{action}",
            response_model=self.kind.schemas.game,
            response_description="The game after the move, which is on disk.",
            responses={200: headers.describe_answer_headers("ETag", "Idempotent-Replayed")}
            | problems(*common, *refusals),
            openapi_extra={
                "parameters": [GAME_ID, headers.IDEMPOTENCY_KEY, headers.IF_MATCH],
                "security": BEARER,
            },
        )

    def reading(self, path: str, *refusals: type[errors.Problem], **route: Any) -> Decorator:
        """Declare a GET under a game."""
        return self.get(
            f"/games/{{id}}{path}",
            responses=route.pop("responses", {}) | problems(*READ_PROBLEMS, *refusals),
            openapi_extra={"parameters": [GAME_ID, *route.pop("parameters", ())]},
            **route,
        )

    async def create(
        self, request: Request, body: NewGame, state: S, *, with_banker: bool = False
    ) -> Response:
        services = Services.of(request)
        services.admission.count_creation(request.client.host if request.client else "")
        game, tokens = await services.games.create(self.kind, state, body, with_banker=with_banker)
        location = f"{self.prefix}/games/{game.id}"
        answer_headers = {
            "Location": location,
            "ETag": headers.etag(game.version),
            "Cache-Control": "no-store",
        }
        return JsonResponse({**self.kind.view(game), **tokens}, 201, answer_headers)

    async def load(self, request: Request) -> Saved[S]:
        return await Services.of(request).games.read(self.kind, request.path_params["id"])

    async def play(self, request: Request, body: BaseModel, move: Callable[[S], S]) -> Response:
        services = Services.of(request)
        outcome = await services.games.play(self.kind, read_attempt(request, body), move)
        services.streams.wake(outcome.game.id)
        answer_headers = {"ETag": headers.etag(outcome.game.version)}
        if outcome.replayed:
            answer_headers["Idempotent-Replayed"] = "true"
        return JsonResponse(self.kind.view(outcome.game), headers=answer_headers)


def read_attempt(request: Request, body: BaseModel | None = None) -> Attempt:
    sent = dict(request.headers.items())
    action = request.scope["path"].rpartition("/")[2]
    retry = None
    if body is not None and (key := headers.idempotency_key(sent.get("idempotency-key"))):
        # Without the nulls, a later release's new optional field leaves stored hashes valid.
        parsed = f"{action} {body.model_dump_json(exclude_none=True)}"
        retry = Retry(key, hashlib.sha256(parsed.encode()).hexdigest())
    token = headers.bearer_token(sent.get("authorization"))
    if_match = headers.etag_versions(sent["if-match"]) if "if-match" in sent else None
    return Attempt(request.path_params["id"], action, token, if_match, retry)
