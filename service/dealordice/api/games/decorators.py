"""Declares a game's routes, each with the errors and headers that its sort of route can give."""

from typing import Any, Generic

from dealordice import errors
from dealordice.api import outputs
from dealordice.api.dependencies import AppServices
from dealordice.api.problems import BODY_PROBLEMS, SERVER_PROBLEMS, TOKEN_PROBLEMS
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
        super().__init__(f"/v1/{kind.name}", kind.title, kind.short_name)
        self.kind = kind

    async def games(self, services: AppServices) -> Games[S]:
        """A dependency."""
        return services.games(self.kind)

    def creation(self, *refusals: type[errors.Problem]) -> Decorator:
        output = outputs.created(self.kind.schemas.created, "The new game, with its token.")
        return self.guarded("/games", output, errors.RateLimited, *refusals)

    def move(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        output = outputs.moved(self.kind.schemas.game, "game")
        return self.declare("POST", f"/games/{{id}}/{action}", output, *_MOVE_PROBLEMS, *refusals)

    def reading(
        self, path: str, output: outputs.Output, *refusals: type[errors.Problem], **route: Any
    ) -> Decorator:
        """Declare a GET under a game."""
        return self.declare("GET", f"/games/{{id}}{path}", output, *READ_PROBLEMS, *refusals, **route)
