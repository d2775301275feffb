"""Declares a room's routes, each with the errors and headers that its sort of route can give."""

from typing import Any, Generic

from dealordice import errors
from dealordice.api.dependencies import AppServices
from dealordice.api.headers import response_headers
from dealordice.api.problems import BODY_PROBLEMS, SERVER_PROBLEMS, TOKEN_PROBLEMS, problems
from dealordice.api.route import ApiRouter, Decorator
from dealordice.rooms.kind import RoomKind, T
from dealordice.rooms.service import Rooms

KEY_PROBLEMS = (*TOKEN_PROBLEMS, errors.IdempotencyKeyReused, errors.LimitReached)
PLAY_PROBLEMS = (errors.WrongMode, errors.RoomFinished)


class RoomRouter(ApiRouter, Generic[T]):
    def __init__(self, kind: RoomKind[T]) -> None:
        super().__init__(f"/v1/{kind.name}/rooms", f"{kind.game.title} rooms")
        self.kind = kind

    async def rooms(self, services: AppServices) -> Rooms[T]:
        """A dependency."""
        return services.rooms(self.kind)

    def creation(self, *refusals: type[errors.Problem]) -> Decorator:
        return self.guarded(
            "",
            errors.RateLimited,
            *refusals,
            status_code=201,
            response_model=self.kind.schemas.created,
            response_description="The new room, with the host's token.",
            responses={201: response_headers("Location", "ETag")},
        )

    def under_room(self, method: str, path: str, *refusals: type[errors.Problem], **route: Any) -> Decorator:
        form = BODY_PROBLEMS if method == "POST" else (errors.InvalidRequest,)
        responses = route.pop("responses", {}) | problems(
            errors.RoomNotFound, *form, *SERVER_PROBLEMS, *refusals
        )
        return self.api_route(f"/{{id}}{path}", methods=[method], responses=responses, **route)

    def host_move(self, action: str, *refusals: type[errors.Problem], **route: Any) -> Decorator:
        return self.under_room(
            "POST",
            f"/{action}",
            *KEY_PROBLEMS,
            *refusals,
            response_model=self.kind.schemas.room,
            response_description="The room after the move, which is on disk.",
            responses={200: response_headers("ETag", "Idempotent-Replayed")},
            **route,
        )

    def answer(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        return self.under_room(
            "POST",
            f"/{action}",
            *TOKEN_PROBLEMS,
            *PLAY_PROBLEMS,
            errors.PromptClosed,
            errors.SeatOut,
            *refusals,
            response_model=self.kind.schemas.seat,
            response_description="The seat with its answer, which is on disk and will be in the settle.",
        )

    def create_once(
        self, path: str, model: Any, what: str, *refusals: type[errors.Problem], **route: Any
    ) -> Decorator:
        """Declare a POST that makes something once, and gives the same thing if it is sent again."""
        headers = response_headers(*route.pop("headers", ()))
        return self.under_room(
            "POST",
            path,
            *refusals,
            status_code=201,
            response_model=model,
            response_description=f"The new {what}.",
            responses={
                201: headers,
                200: {"model": model, "description": f"The {what} made before.", **headers},
            },
            **route,
        )
