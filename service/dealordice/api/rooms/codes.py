"""Finds a room of any kind by its code."""

from typing import Annotated

from fastapi import Path

from dealordice.api.dependencies import AppServices, ClientAddress
from dealordice.api.problems import SERVER_PROBLEMS, problems
from dealordice.api.route import ApiRouter
from dealordice.errors import InvalidRequest, RateLimited, RoomNotFound
from dealordice.rooms.schemas import RoomAddress
from dealordice.rooms.service import find_by_code

router = ApiRouter("/v1/codes", "Room codes")


@router.get(
    "/{code}",
    response_description="Where the room is.",
    responses=problems(RoomNotFound, InvalidRequest, RateLimited, *SERVER_PROBLEMS),
)
async def find_room(
    code: Annotated[str, Path(description="Case, spaces and dashes are ignored.", examples=["BCD234"])],
    address: ClientAddress,
    services: AppServices,
) -> RoomAddress:
    """The newest room with this code, until a day after it ends. An address may miss 60 times a minute."""
    room = await find_by_code(services.database, code)
    # Judged after the look-up, so that guesses sent all at once are counted too.
    services.admission.count_code_lookup(address, missed=room is None)
    if room is None:
        raise RoomNotFound("No room has that code. Check it: a code has six characters, and no vowels.")
    return {"kind": room.kind, "id": room.id, "path": services.paths.room(room.kind, room.id)}
