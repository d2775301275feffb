"""Declares a room's routes, each with the errors and headers that its sort of route can give."""

from typing import Any, Generic

from fastapi import Depends

from dealordice import errors
from dealordice.api import outputs
from dealordice.api.dependencies import AppServices, RoomId
from dealordice.api.headers import Token
from dealordice.api.problems import BODY_PROBLEMS, SERVER_PROBLEMS, TOKEN_PROBLEMS
from dealordice.api.route import ApiRouter, Decorator
from dealordice.rooms.kind import RoomKind, T
from dealordice.rooms.service import Rooms

KEY_PROBLEMS = (*TOKEN_PROBLEMS, errors.IdempotencyKeyReused, errors.LimitReached)
PLAY_PROBLEMS = (errors.WrongMode, errors.RoomFinished)
TOKEN_IF_PRIVATE: dict[str, Any] = {"security": [{}]}
"""Tells OpenAPI that a route which can refuse a token may also need none."""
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

    def reading_seats(
        self, path: str, output: outputs.Output, *refusals: type[errors.Problem], **route: Any
    ) -> Decorator:
        """A route that tells of other people's seats. In a private room, it needs the host's token."""
        route |= {"dependencies": [Depends(self._require_reader)], "openapi_extra": TOKEN_IF_PRIVATE}
        return self.reading(path, output, *TOKEN_PROBLEMS, *refusals, **route)

    async def _require_reader(self, id: RoomId, token: Token, services: AppServices) -> None:
        await services.rooms(self.kind).look(id, lambda tx: tx.require_reader_of_seats(token))

    def host_move(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        output = outputs.moved(self.kind.schemas.room, "room")
        return self.under_room("POST", f"/{action}", output, *KEY_PROBLEMS, *refusals)

    def answer(self, action: str, *refusals: type[errors.Problem]) -> Decorator:
        description = "The seat with its answer, which is on disk and will be in the settle."
        output = outputs.json(self.kind.schemas.seat, description)
        return self.under_room("POST", f"/{action}", output, *_ANSWER_PROBLEMS, *refusals)
