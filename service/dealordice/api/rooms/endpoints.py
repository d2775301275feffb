"""The routes that every room has, for anyone and for its seats."""

from typing import Annotated, Any

from fastapi import Depends, Query, Response

from dealordice import errors
from dealordice.api import outputs
from dealordice.api.dependencies import AppServices, RoomId
from dealordice.api.headers import IfNoneMatch, Token
from dealordice.api.problems import TOKEN_PROBLEMS
from dealordice.api.responses import (
    PiecewiseResponse,
    created_response,
    private_response,
    stream_response,
    versioned_response,
)
from dealordice.api.rooms import transcripts
from dealordice.api.rooms.decorators import PLAY_PROBLEMS, TOKEN_IF_PRIVATE, RoomRouter
from dealordice.api.rooms.feed import RoomFeed, WatchedSeat, WatchingRole
from dealordice.api.rooms.host_endpoints import add_host_routes
from dealordice.api.rooms.result_endpoints import add_result_routes
from dealordice.engine.schemas import NoFields
from dealordice.rooms.requests import JoinRequest
from dealordice.rooms.schemas import RoomRole
from dealordice.rooms.service import Rooms


def add_common_routes(router: RoomRouter[Any]) -> None:
    for add in (_add_reading_routes, add_result_routes, _add_seat_routes, add_host_routes):
        add(router)


def _add_reading_routes(router: RoomRouter[Any]) -> None:
    KindRooms = Annotated[Rooms[Any], Depends(router.rooms)]
    schemas = router.kind.schemas

    @router.reading("", outputs.versioned(schemas.room, "The room."))
    async def get_kind_room(id: RoomId, token: Token, rooms: KindRooms, seen: IfNoneMatch = None) -> Response:
        """Nothing in it depends on what pending answers are. In a private room, only the host's token gets
        what tells of the seats. No token is refused."""
        room = await rooms.read(id, token)
        response = versioned_response(room.row.version, room.view, seen)
        if room.row.private:  # One version has several views, which a cache could mix up.
            response.headers["Cache-Control"] = "no-store"
        return response

    @router.reading("/role", outputs.json(RoomRole, "The token's role."), *TOKEN_PROBLEMS)
    async def get_kind_room_role(id: RoomId, token: Token, rooms: KindRooms) -> Response:
        """Whose token this is. It changes nothing, so a front-end can check a link before it is needed."""
        return private_response(RoomRole(role=await rooms.role(id, token)))

    @router.reading(
        "/transcript",
        outputs.json(schemas.transcript, "The transcript."),
        *TOKEN_PROBLEMS,
        openapi_extra=TOKEN_IF_PRIVATE,
    )
    async def get_kind_room_transcript(
        id: RoomId, _: Annotated[NoFields, Query()], token: Token, rooms: KindRooms, services: AppServices
    ) -> Response:
        """The room, its seats and all its events: what `dealordice verify` needs, once it is finished.
        The whole of a private room's, or of a quiz's, needs the host's token. A seat's token gets it with
        that seat alone. With no token, a quiz that is not private gives it with no seat."""
        parts = transcripts.transcript(rooms, services.games(rooms.kind.game), id, token)
        return PiecewiseResponse(services.downloads.pace(parts), "application/json")

    @router.reading("/stream", outputs.STREAM)
    async def stream_kind_room(id: RoomId, token: Token, rooms: KindRooms, services: AppServices) -> Response:
        """`state` messages (the room, with its version as the id): one at once, and then one for each change.
        Joins and answers are merged, into at most five a second, and it always ends on the newest. It stays
        open after the finish, and ends with `deleted`. A token counts as it does in reading the room, and
        a host's or a banker's stream ends when that token is replaced."""
        role = await rooms.look(id, lambda tx: tx.holder(token)) if token else None
        own = WatchingRole(role, token) if role else None
        return stream_response(services.streams.follow(RoomFeed(rooms), id, private=own, audience=role))


def _add_seat_routes(router: RoomRouter[Any]) -> None:
    KindRooms = Annotated[Rooms[Any], Depends(router.rooms)]
    schemas = router.kind.schemas
    refusals = (
        errors.WrongToken,
        errors.RoomFinished,
        errors.RoomLocked,
        errors.RoomFull,
        errors.NameTaken,
        errors.LimitReached,
    )

    @router.under_room("POST", "/seats", outputs.created_once(schemas.joined, "seat"), *refusals)
    async def join_kind_room(id: RoomId, body: JoinRequest, bearer: Token, rooms: KindRooms) -> Response:
        """Take a seat. It needs no token, but with the host's it works even while the room is locked."""
        return created_response(await rooms.join(id, body, bearer))

    @router.reading("/seat", outputs.json(schemas.seat, "The seat."), *TOKEN_PROBLEMS)
    async def get_kind_seat(id: RoomId, token: Token, rooms: KindRooms) -> Response:
        """The seat whose token this is, with its pending answer."""
        return private_response(await rooms.seat(id, token))

    @router.reading("/seat/stream", outputs.STREAM, *TOKEN_PROBLEMS)
    async def stream_kind_seat(id: RoomId, token: Token, rooms: KindRooms, services: AppServices) -> Response:
        """The room's stream, plus `seat` messages (the seat): one at once, and one before the `state` of any
        change that alters the seat, other than its own answer. If the token is replaced or removed, it ends
        with `seat_lost`."""
        seat = WatchedSeat(await rooms.seat_key(id, token))
        return stream_response(services.streams.follow(RoomFeed(rooms), id, private=seat))

    @router.under_room(
        "POST",
        "/games",
        outputs.created_once(router.kind.game.schemas.created, "game", "Location", "ETag"),
        *TOKEN_PROBLEMS,
        *PLAY_PROBLEMS,
        errors.ContestantPlaying,
    )
    async def start_kind_seat_game(id: RoomId, body: NoFields, token: Token, rooms: KindRooms) -> Response:
        """In `apart`, make this seat's one game. It is played as any other, with the seat's token."""
        return created_response(await rooms.start_game(id, token))
