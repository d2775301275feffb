"""The routes with which a host runs any room."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query, Response

from dealordice import errors
from dealordice.api.dependencies import CreationQuota, HostAttempt, RoomId, require_api_key
from dealordice.api.headers import Token
from dealordice.api.problems import TOKEN_PROBLEMS
from dealordice.api.responses import created_response, move_headers, move_response, private_response
from dealordice.api.rooms.decorators import (
    KEY_PROBLEMS,
    PLAY_PROBLEMS,
    RoomRouter,
)
from dealordice.engine.commands import Attempt
from dealordice.engine.results import Moved
from dealordice.engine.schemas import NoFields
from dealordice.rooms.requests import (
    CountdownRequest,
    DeadlineRequest,
    FeatureRequest,
    LockRequest,
    RematchRequest,
    RemoveQuery,
    RemoveRequest,
    SeatNumber,
)
from dealordice.rooms.schemas import NewToken
from dealordice.rooms.service import Rooms

Number = Annotated[SeatNumber, Path(description="The seat's number.")]


def add_host_routes(router: RoomRouter[Any], game_name: str, of_this_kind: Any) -> None:
    _add_room_controls(router, game_name, of_this_kind)
    _add_seat_controls(router, game_name, of_this_kind)


def _add_room_controls(router: RoomRouter[Any], game_name: str, of_this_kind: Any) -> None:
    @router.host_move("lock", errors.WrongMode, name=f"lock_{game_name}_room")
    async def lock(
        body: LockRequest, attempt: HostAttempt, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """Stop or allow joining."""
        return move_response(await rooms.lock(attempt, body))

    @router.host_move("countdown", *PLAY_PROBLEMS, errors.PromptClosed, name=f"count_down_{game_name}_room")
    async def countdown(
        body: CountdownRequest, attempt: HostAttempt, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """In `together`, set the open prompt's `closes_at`, so that every screen shows the same clock. With
        `settle`, the server settles it then. Either way, answers count until the settle is made."""
        return move_response(await rooms.countdown(attempt, body))

    @router.host_move("deadline", errors.RoomFinished, name=f"set_{game_name}_room_deadline")
    async def deadline(
        body: DeadlineRequest, attempt: HostAttempt, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """In either mode, have the room close by itself at that time. No later move counts."""
        return move_response(await rooms.deadline(attempt, body))

    @router.host_move("close", errors.RoomFinished, name=f"close_{game_name}_room")
    async def close(
        body: NoFields, attempt: HostAttempt, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """Finish the room now. Pending answers are void."""
        return move_response(await rooms.close(attempt))

    @router.create_once(
        "/rematch",
        router.kind.schemas.room,
        "room",
        *TOKEN_PROBLEMS,
        errors.ApiKeyRequired,
        errors.RateLimited,
        errors.WrongPhase,
        name=f"rematch_{game_name}_room",
        headers=("Location", "ETag"),
        dependencies=[Depends(require_api_key)],
    )
    async def rematch(
        id: RoomId,
        body: RematchRequest,
        token: Token,
        quota: CreationQuota,
        rooms: Annotated[Rooms[Any], of_this_kind],
    ) -> Response:
        """Once it is finished, open an unseeded room with the same rules, code, lock, seats and tokens.
        The seats' totals in the series are carried over."""
        return created_response(await rooms.rematch(Attempt(id, token), body, quota.spend))

    @router.under_room(
        "DELETE",
        "",
        *TOKEN_PROBLEMS,
        name=f"delete_{game_name}_room",
        status_code=204,
        response_description="The room is gone.",
    )
    async def delete(id: RoomId, token: Token, rooms: Annotated[Rooms[Any], of_this_kind]) -> Response:
        """Remove the room for good, with its seats, events and games."""
        await rooms.delete(Attempt(id, token))
        return Response(status_code=204)


def _add_seat_controls(router: RoomRouter[Any], game_name: str, of_this_kind: Any) -> None:
    @router.host_move("feature", errors.WrongMode, errors.SeatNotFound, name=f"feature_{game_name}_seat")
    async def feature(
        body: FeatureRequest, attempt: HostAttempt, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """In `apart`, put a seat's game on the projector and the banker's console."""
        return move_response(await rooms.feature(attempt, body))

    removal = {"status_code": 204, "response_description": "They are gone."}

    @router.under_room(
        "DELETE",
        "/seats/{number}",
        *KEY_PROBLEMS,
        errors.SeatNotFound,
        name=f"remove_{game_name}_seat",
        **removal,
    )
    async def remove_seat(
        number: Number, attempt: HostAttempt, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """Remove one seat, with its name and its game."""
        return _removed(await rooms.remove(attempt, RemoveRequest(first=number, last=number, in_range=False)))

    @router.under_room("DELETE", "/seats", *KEY_PROBLEMS, name=f"remove_{game_name}_seats", **removal)
    async def remove_seats(
        query: Annotated[RemoveQuery, Query()],
        attempt: HostAttempt,
        rooms: Annotated[Rooms[Any], of_this_kind],
    ) -> Response:
        """Remove every seat in a range of numbers, as after a flood of pranksters."""
        return _removed(await rooms.remove(attempt, query.removal()))

    @router.under_room(
        "POST",
        "/seats/{number}/token",
        *TOKEN_PROBLEMS,
        errors.SeatNotFound,
        errors.LimitReached,
        errors.WrongPhase,
        name=f"replace_{game_name}_seat_token",
        response_model=NewToken,
        response_description="The seat's new token.",
    )
    async def new_token(
        id: RoomId, number: Number, body: NoFields, token: Token, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """For someone who lost their phone. The old token stops working, and the pending answer is void."""
        return private_response(await rooms.new_token(Attempt(id, token), number))


def _removed(moved: Moved) -> Response:
    return Response(status_code=204, headers=move_headers(moved))
