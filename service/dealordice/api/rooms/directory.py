"""The owner's list of rooms."""

import re
from typing import Annotated, Any

from fastapi import Depends, Query, Response
from typing_extensions import TypedDict

from dealordice.api import outputs
from dealordice.api.dependencies import AppServices, require_owner
from dealordice.api.problems import SERVER_PROBLEMS, TOKEN_PROBLEMS
from dealordice.api.responses import private_response
from dealordice.api.route import ApiRouter
from dealordice.engine.schemas import MAX_PAGE
from dealordice.errors import InvalidRequest
from dealordice.rooms import directory
from dealordice.rooms.rules import Mode
from dealordice.validation.fields import Label, Reader, RequestModel, Timestamp, Whole, about

_CURSOR = "^([0-9TZ:.-]{24})_([0-9a-f]{32})$"

router = ApiRouter("/v1/rooms", "The owner")


class _Cursor(Reader):
    def read(self, value: object) -> directory.Place:
        if not (found := re.fullmatch(_CURSOR, str(value))):
            raise ValueError('Send the "next_after" of the page before.')
        return directory.Place(*found.groups())

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": _CURSOR}


class RoomsQuery(RequestModel):
    after: Annotated[Annotated[Any, _Cursor()] | None, about("The `next_after` of the page before.")] = None
    limit: Annotated[int, Whole(1, MAX_PAGE), about("The most rooms that a page holds.")] = 100
    name: Annotated[Label | None, about("Only rooms with a seat of this name, as joins match names.")] = None
    search: Annotated[
        Label | None,
        about("Only rooms whose title contains this, or that have it as code or as a seat's name."),
    ] = None


class ListedRoom(TypedDict):
    path: str
    kind: str
    mode: Mode
    title: str | None
    code: str
    seats: int
    created_at: Timestamp
    finished_at: Timestamp | None


class RoomList(TypedDict):
    items: Annotated[list[ListedRoom], about("Newest first.")]
    next_after: Annotated[str | None, about("The `after` for the next page; null on the last.")]


@router.declare(
    "GET",
    "",
    outputs.json(RoomList, "One page of rooms."),
    *TOKEN_PROBLEMS,
    InvalidRequest,
    *SERVER_PROBLEMS,
    dependencies=[Depends(require_owner)],
)
async def list_rooms(query: Annotated[RoomsQuery, Query()], services: AppServices) -> Response:
    """Every room on the server, for its owner alone. With `name` or `search`, a page looks through 1,000
    rooms, so it may be short or empty: go on until `next_after` is null."""
    after = query.after or directory.START
    page = await services.database.read_consistent(
        lambda records: directory.page(records, after, query.limit, query.name, query.search)
    )
    items: list[ListedRoom] = [
        {
            "path": services.paths.room(room.kind, room.id),
            "kind": room.kind,
            "mode": room.mode,
            "title": room.title,
            "code": room.code,
            "seats": room.seats,
            "created_at": room.created_at,
            "finished_at": room.finished_at,
        }
        for room in page.rooms
    ]
    return private_response(RoomList(items=items, next_after="_".join(page.next_after or ()) or None))
