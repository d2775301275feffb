"""The routes with which a host runs any room."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query, Response

from dealordice import errors
from dealordice.api import outputs
from dealordice.api.dependencies import CreationQuota, HostAttempt, RoomId, require_api_key, require_owner
from dealordice.api.headers import Token
from dealordice.api.problems import TOKEN_PROBLEMS
from dealordice.api.responses import created_response, move_headers, move_response, private_response
from dealordice.api.rooms.decorators import KEY_PROBLEMS, PLAY_PROBLEMS, RoomRouter
from dealordice.engine.commands import Attempt
from dealordice.engine.results import Moved
from dealordice.engine.schemas import NoFields
from dealordice.rooms import hosting
from dealordice.rooms.requests import (
    CloseRequest,
    FeatureRequest,
    LockRequest,
    RematchRequest,
    RemoveQuery,
    RemoveRequest,
    SeatNumber,
    SettingsRequest,
    TeamChoice,
    TeamRequest,
)
from dealordice.rooms.schemas import NewBankerToken, NewHostToken, NewToken
from dealordice.rooms.service import Rooms
from dealordice.rooms.timing.requests import CountdownRequest, DeadlineRequest

Number = Annotated[SeatNumber, Path(description="The seat's number.")]


def add_host_routes(router: RoomRouter[Any]) -> None:
    _add_room_controls(router)
    _add_token_controls(router)
    _add_seat_controls(router)


def _add_room_controls(router: RoomRouter[Any]) -> None:
    KindRooms = Annotated[Rooms[Any], Depends(router.rooms)]

    @router.host_move("lock", errors.WrongMode)
    async def lock_kind_room(body: LockRequest, attempt: HostAttempt, rooms: KindRooms) -> Response:
        """Stop or allow joining."""
        return move_response(await rooms.host_move(attempt, body, hosting.lock))

    @router.host_move("settings")
    async def change_kind_room_settings(
        body: SettingsRequest, attempt: HostAttempt, rooms: KindRooms
    ) -> Response:
        """Change who may see the seats, or who names them. It works after the finish too. Making a room
        private does the same to the rooms before it and to its rematches."""
        return move_response(await rooms.change_settings(attempt, body))

    @router.host_move("countdown", *PLAY_PROBLEMS, errors.PromptClosed)
    async def count_down_kind_room(
        body: CountdownRequest, attempt: HostAttempt, rooms: KindRooms
    ) -> Response:
        """In `together`, set the open prompt's `closes_at`, so that every screen shows the same clock. With
        `settle`, the server settles it then. Either way, answers count until the settle is made."""
        return move_response(await rooms.host_move(attempt, body, hosting.countdown))

    @router.host_move("deadline", errors.RoomFinished)
    async def set_kind_room_deadline(
        body: DeadlineRequest, attempt: HostAttempt, rooms: KindRooms
    ) -> Response:
        """In either mode, have the room close by itself at that time. No later move counts."""
        return move_response(await rooms.deadline(attempt, body))

    @router.host_move("close", errors.RoomFinished)
    async def close_kind_room(body: NoFields, attempt: HostAttempt, rooms: KindRooms) -> Response:
        """Finish the room now. Pending answers are void."""
        return move_response(await rooms.host_move(attempt, CloseRequest(), lambda tx, _: hosting.close(tx)))

    @router.under_room(
        "POST",
        "/rematch",
        outputs.created_once(router.kind.schemas.room, "room", "Location", "ETag"),
        *TOKEN_PROBLEMS,
        errors.ApiKeyRequired,
        errors.RateLimited,
        errors.WrongPhase,
        dependencies=[Depends(require_api_key)],
    )
    async def rematch_kind_room(
        id: RoomId, body: RematchRequest, token: Token, quota: CreationQuota, rooms: KindRooms
    ) -> Response:
        """Once it is finished, open an unseeded room with the same rules, code, settings, seats and tokens.
        The seats' totals in the series are carried over."""
        return created_response(await rooms.rematch(Attempt(id, token), body, quota.spend))

    @router.reading("/setup", outputs.json(router.kind.schemas.setup, "The set-up."), *TOKEN_PROBLEMS)
    async def get_kind_room_setup(id: RoomId, token: Token, rooms: KindRooms) -> Response:
        """For the host: a body that makes a room with the same title and rules, but no seed, no deadline
        and no people."""
        return private_response(await rooms.setup(id, token))

    @router.under_room("DELETE", "", outputs.gone("The room is gone."), *TOKEN_PROBLEMS)
    async def delete_kind_room(id: RoomId, token: Token, rooms: KindRooms) -> Response:
        """Remove the room for good, with its seats, events and games."""
        await rooms.delete(Attempt(id, token))
        return Response(status_code=204)


def _add_token_controls(router: RoomRouter[Any]) -> None:
    KindRooms = Annotated[Rooms[Any], Depends(router.rooms)]

    @router.under_room(
        "POST",
        "/token",
        outputs.json(NewHostToken, "The host's new token."),
        *TOKEN_PROBLEMS,
        dependencies=[Depends(require_owner)],
    )
    async def replace_kind_host_token(id: RoomId, body: NoFields, rooms: KindRooms) -> Response:
        """For the server's owner alone. The old token stops working in this room, and its streams end."""
        return private_response(await rooms.new_host_token(id))

    @router.under_room(
        "POST",
        "/banker-token",
        outputs.json(NewBankerToken, "The banker's new token."),
        *TOKEN_PROBLEMS,
        errors.WrongMode,
    )
    async def replace_kind_banker_token(
        id: RoomId, body: NoFields, token: Token, rooms: KindRooms
    ) -> Response:
        """For a human banker who lost the link. The old token stops working in this room, its seats' games
        and its rematches, and its streams of those rooms end."""
        return private_response(await rooms.new_banker_token(Attempt(id, token)))


def _add_seat_controls(router: RoomRouter[Any]) -> None:
    KindRooms = Annotated[Rooms[Any], Depends(router.rooms)]

    @router.host_move("feature", errors.WrongMode, errors.SeatNotFound)
    async def feature_kind_seat(body: FeatureRequest, attempt: HostAttempt, rooms: KindRooms) -> Response:
        """In `apart`, put a seat's game on the projector and the banker's console."""
        return move_response(await rooms.host_move(attempt, body, hosting.feature))

    @router.under_room(
        "POST",
        "/seats/{number}/team",
        outputs.moved(router.kind.schemas.room, "room"),
        *KEY_PROBLEMS,
        errors.SeatNotFound,
        errors.RoomFinished,
    )
    async def change_kind_seat_team(
        number: Number, body: TeamChoice, attempt: HostAttempt, rooms: KindRooms
    ) -> Response:
        """Move a seat to another team. Its score goes with it."""
        request = TeamRequest(number=number, team=body.team)
        return move_response(await rooms.host_move(attempt, request, hosting.change_team))

    removal = outputs.gone("They are gone.")

    @router.under_room("DELETE", "/seats/{number}", removal, *KEY_PROBLEMS, errors.SeatNotFound)
    async def remove_kind_seat(number: Number, attempt: HostAttempt, rooms: KindRooms) -> Response:
        """Remove one seat, with its name and its game."""
        return _removed(await rooms.remove(attempt, RemoveRequest(first=number, last=number, in_range=False)))

    @router.under_room("DELETE", "/seats", removal, *KEY_PROBLEMS)
    async def remove_kind_seats(
        query: Annotated[RemoveQuery, Query()], attempt: HostAttempt, rooms: KindRooms
    ) -> Response:
        """Remove a list or a range of seats in one step, as after a flood of pranksters."""
        return _removed(await rooms.remove(attempt, query.removal()))

    @router.under_room(
        "POST",
        "/seats/{number}/token",
        outputs.json(NewToken, "The seat's new token."),
        *TOKEN_PROBLEMS,
        errors.SeatNotFound,
        errors.LimitReached,
        errors.WrongPhase,
    )
    async def replace_kind_seat_token(
        id: RoomId, number: Number, body: NoFields, token: Token, rooms: KindRooms
    ) -> Response:
        """For someone who lost their phone. The old token stops working, and the pending answer is void."""
        return private_response(await rooms.new_token(Attempt(id, token), number))


def _removed(moved: Moved) -> Response:
    return Response(status_code=204, headers=move_headers(moved))
