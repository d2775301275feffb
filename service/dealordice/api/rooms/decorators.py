"""Declares a room's routes, each with the errors and headers that its sort of route can give."""

from typing import Any, Generic

from dealordice import errors
from dealordice.api import outputs
from dealordice.api.dependencies import AppServices
from dealordice.api.problems import BODY_PROBLEMS, SERVER_PROBLEMS, TOKEN_PROBLEMS
from dealordice.api.route import ApiRouter, Decorator
from dealordice.rooms.kind import RoomKind, T
from dealordice.rooms.service import Rooms

KEY_PROBLEMS = (*TOKEN_PROBLEMS, errors.IdempotencyKeyReused, errors.LimitReached)
PLAY_PROBLEMS = (errors.WrongMode, errors.RoomFinished)
_ANSWER_PROBLEMS = (*TOKEN_PROBLEMS, *PLAY_PROBLEMS, errors.PromptClosed, errors.SeatOut)


class RoomRouter(ApiRouter, Generic[T]):
    def __init__(self, kind: RoomKind[T]) -> None:
        super().__init__(f"/v1/{kind.name}/rooms", f"{kind.game.title} rooms", kind.game.short_name)
        self.kind = kind

    async def rooms(self, services: AppServices) -> Rooms[T]:
        """A dependency."""
        return services.rooms(self.kind)

    def creation(self, *refusals: type[errors.Problem]) -> Decorator:
        output = outputs.created(self.kind.schemas.created, "The new room, with the host's token.")
        return self.guarded("", output, errors.RateLimited, *refusals)

    def under_room(
        self, method: str, path: str, output: outputs.Output, *refusals: type[errors.Problem], **route: Any
    ) -> Decorator:
        form = BODY_PROBLEMS if method == "POST" else (errors.InvalidRequest,)
        refusals = (errors.RoomNotFound, *form, *SERVER_PROBLEMS, *refusals)
        return self.declare(method, f"/{{id}}{path}", output, *refusals, **route)

    def reading(
        self, path: str, output: outputs.Output, *refusals: type[errors.Problem], **route: Any
    ) -> Decorator:
        return self.under_room("GET", path, output, *refusals, **route)

    def host_move(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        output = outputs.moved(self.kind.schemas.room, "room")
        return self.under_room("POST", f"/{action}", output, *KEY_PROBLEMS, *refusals)

    def answer(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        description = "The seat with its answer, which is on disk and will be in the settle."
        output = outputs.json(self.kind.schemas.seat, description)
        return self.under_room("POST", f"/{action}", output, *_ANSWER_PROBLEMS, *refusals)
