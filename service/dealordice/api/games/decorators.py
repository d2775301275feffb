"""Declares a game's routes, each with the errors and headers that its sort of route can give."""

from typing import Any, Generic

from dealordice import errors
from dealordice.api.dependencies import AppServices
from dealordice.api.headers import response_headers
from dealordice.api.problems import BODY_PROBLEMS, SERVER_PROBLEMS, TOKEN_PROBLEMS, problems
from dealordice.api.route import ApiRouter, Decorator
from dealordice.engine.games import Games
from dealordice.engine.kind import Kind, S

READ_PROBLEMS = (errors.GameNotFound, errors.InvalidRequest, *SERVER_PROBLEMS)
CHANGE_PROBLEMS = (errors.GameNotFound, *TOKEN_PROBLEMS, errors.VersionMismatch)
_MOVE_PROBLEMS = (
    *BODY_PROBLEMS,
    *CHANGE_PROBLEMS,
    errors.IdempotencyKeyReused,
    errors.GameFinished,
    *SERVER_PROBLEMS,
)


class GameRouter(ApiRouter, Generic[S]):
    def __init__(self, kind: Kind[S]) -> None:
        super().__init__(f"/v1/{kind.name}", kind.title)
        self.kind = kind

    async def games(self, services: AppServices) -> Games[S]:
        """A dependency."""
        return services.games(self.kind)

    def creation(self, *refusals: type[errors.Problem]) -> Decorator:
        return self.guarded(
            "/games",
            errors.RateLimited,
            *refusals,
            status_code=201,
            response_model=self.kind.schemas.created,
            response_description="The new game, with its token.",
            responses={201: response_headers("Location", "ETag")},
        )

    def move(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        return self.post(
            f"/games/{{id}}/{action}",
            response_model=self.kind.schemas.game,
            response_description="The game after the move, which is on disk.",
            responses={200: response_headers("ETag", "Idempotent-Replayed")}
            | problems(*_MOVE_PROBLEMS, *refusals),
        )

    def reading(self, path: str, *refusals: type[errors.Problem], **route: Any) -> Decorator:
        """Declare a GET under a game."""
        responses = route.pop("responses", {}) | problems(*READ_PROBLEMS, *refusals)
        return self.get(f"/games/{{id}}{path}", responses=responses, **route)
