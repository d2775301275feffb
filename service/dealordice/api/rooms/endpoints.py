"""The routes that every room has, for anyone and for its seats."""

from typing import Annotated, Any

from fastapi import Depends, Query, Response

from dealordice import errors
from dealordice.api.dependencies import AppServices, RoomId
from dealordice.api.headers import IfNoneMatch, Token, response_headers
from dealordice.api.problems import TOKEN_PROBLEMS
from dealordice.api.responses import (
    PiecewiseResponse,
    created_response,
    private_response,
    stream_response,
    versioned_response,
)
from dealordice.api.rooms import downloads
from dealordice.api.rooms.decorators import PLAY_PROBLEMS, RoomRouter
from dealordice.api.rooms.feed import RoomFeed, WatchedSeat
from dealordice.api.rooms.host_endpoints import add_host_routes
from dealordice.api.rooms.result_endpoints import add_result_routes
from dealordice.engine.schemas import NoFields
from dealordice.rooms.requests import JoinRequest
from dealordice.rooms.schemas import RoomRole
from dealordice.rooms.service import Rooms
from dealordice.streams import sse


def add_common_routes(router: RoomRouter[Any]) -> None:
    for add in (_add_reading_routes, add_result_routes, _add_seat_routes, add_host_routes):
        add(router, router.kind.game.short_name, Depends(router.rooms))


def _add_reading_routes(router: RoomRouter[Any], game_name: str, of_this_kind: Any) -> None:
    @router.under_room(
        "GET",
        "",
        name=f"get_{game_name}_room",
        response_model=router.kind.schemas.room,
        response_description="The room.",
        responses={200: response_headers("ETag"), 304: {"description": "It has not changed."}},
    )
    async def read(
        id: RoomId, rooms: Annotated[Rooms[Any], of_this_kind], seen: IfNoneMatch = None
    ) -> Response:
        """Everyone reads the same view, the host too. Nothing in it depends on what pending answers are."""
        room = await rooms.read(id)
        return versioned_response(room.row.version, room.view, seen)

    @router.under_room(
        "GET",
        "/role",
        *TOKEN_PROBLEMS,
        name=f"get_{game_name}_room_role",
        response_model=RoomRole,
        response_description="The token's role.",
    )
    async def role(id: RoomId, token: Token, rooms: Annotated[Rooms[Any], of_this_kind]) -> Response:
        """Whose token this is. It changes nothing, so a front-end can check a link before it is needed."""
        return private_response(RoomRole(role=await rooms.role(id, token)))

    @router.under_room(
        "GET",
        "/transcript",
        name=f"get_{game_name}_room_transcript",
        response_model=router.kind.schemas.transcript,
        response_description="The transcript.",
    )
    async def transcript(
        id: RoomId,
        _: Annotated[NoFields, Query()],
        rooms: Annotated[Rooms[Any], of_this_kind],
        services: AppServices,
    ) -> Response:
        """The room, its seats and all its events: what `dealordice verify` needs, once it is finished."""
        parts = downloads.transcript(rooms, services.games(rooms.kind.game), id)
        return PiecewiseResponse(services.downloads.pace(parts), "application/json")

    @router.under_room(
        "GET",
        "/stream",
        name=f"stream_{game_name}_room",
        response_class=Response,
        response_description="Server-sent events.",
        responses={200: {"content": sse.OPENAPI_CONTENT}},
    )
    async def stream(
        id: RoomId, rooms: Annotated[Rooms[Any], of_this_kind], services: AppServices
    ) -> Response:
        """`state` messages (the room, with its version as the id): one at once, and then one for each change.
        Joins and answers are merged, into at most five a second, and it always ends on the newest. It stays
        open after the finish, and ends with `deleted`."""
        return stream_response(services.streams.follow(RoomFeed(rooms), id))


def _add_seat_routes(router: RoomRouter[Any], game_name: str, of_this_kind: Any) -> None:
    schemas = router.kind.schemas
    refusals = (
        errors.WrongToken,
        errors.RoomFinished,
        errors.RoomLocked,
        errors.RoomFull,
        errors.NameTaken,
        errors.LimitReached,
    )

    @router.create_once("/seats", schemas.joined, "seat", *refusals, name=f"join_{game_name}_room")
    async def join(
        id: RoomId, body: JoinRequest, bearer: Token, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """Take a seat. It needs no token, but with the host's it works even while the room is locked."""
        return created_response(await rooms.join(id, body, bearer))

    @router.under_room(
        "GET",
        "/seat",
        *TOKEN_PROBLEMS,
        name=f"get_{game_name}_seat",
        response_model=schemas.seat,
        response_description="The seat.",
    )
    async def seat(id: RoomId, token: Token, rooms: Annotated[Rooms[Any], of_this_kind]) -> Response:
        """The seat whose token this is, with its pending answer."""
        return private_response(await rooms.seat(id, token))

    @router.under_room(
        "GET",
        "/seat/stream",
        *TOKEN_PROBLEMS,
        name=f"stream_{game_name}_seat",
        response_class=Response,
        response_description="Server-sent events.",
        responses={200: {"content": sse.OPENAPI_CONTENT}},
    )
    async def seat_stream(
        id: RoomId, token: Token, rooms: Annotated[Rooms[Any], of_this_kind], services: AppServices
    ) -> Response:
        """The room's stream, plus `seat` messages (the seat): one at once, and one before the `state` of any
        change that alters the seat, other than its own answer. If the token is replaced or removed, it ends
        with `seat_lost`."""
        seat = WatchedSeat(await rooms.seat_key(id, token))
        return stream_response(services.streams.follow(RoomFeed(rooms), id, private=seat))

    @router.create_once(
        "/games",
        router.kind.game.schemas.created,
        "game",
        *TOKEN_PROBLEMS,
        *PLAY_PROBLEMS,
        name=f"start_{game_name}_seat_game",
        headers=("Location", "ETag"),
    )
    async def start_game(
        id: RoomId, body: NoFields, token: Token, rooms: Annotated[Rooms[Any], of_this_kind]
    ) -> Response:
        """In `apart`, make this seat's one game. It is played as any other, with the seat's token."""
        return created_response(await rooms.start_game(id, token))
