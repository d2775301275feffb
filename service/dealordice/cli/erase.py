"""`dealordice erase`: forget one person."""

from contextlib import suppress
from functools import partial
from typing import Annotated, NamedTuple

import typer

from dealordice.catalogue import ROOM_KINDS
from dealordice.cli.env_file import EnvFile
from dealordice.cli.purge import counted
from dealordice.cli.rooms import local_time
from dealordice.cli.stderr import warn
from dealordice.cli.stored import database_url, scrub, with_database
from dealordice.engine import access
from dealordice.engine.retention import delete_unless_moved, erase_all, game_pages
from dealordice.errors import RoomNotFound, SetupError
from dealordice.paths import Paths
from dealordice.printable import printable
from dealordice.rooms import directory, hosting, store
from dealordice.rooms.directory import Listed, NamedSeat
from dealordice.rooms.names import name_key
from dealordice.rooms.requests import RemoveRequest
from dealordice.rooms.transaction import RoomTransaction
from dealordice.storage.database import Database
from dealordice.storage.records import GameRow, Records
from dealordice.storage.tables import DELETED


class _Found(NamedTuple):
    seats: list[tuple[Listed, NamedSeat]]
    games: list[GameRow]

    def __str__(self) -> str:
        return f"{counted(len(self.seats), 'seat')} and {counted(len(self.games), 'lone game')}"


def erase(
    name: Annotated[str, typer.Option(help="The whole name. Letter case and spacing are ignored.")],
    room: Annotated[str | None, typer.Option(metavar="ID", help="Only the seat in this room.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    _: EnvFile = None,
) -> None:
    """Erase a person's seats and lone games for good. It is safe while serving."""
    if not name_key(name):
        raise SetupError("--name is empty. Give the name to erase.")
    url, find = database_url(), partial(_find, name=name, room_id=room)
    found = with_database(find, url)
    _show(found)
    if any(found) and not yes:
        typer.confirm(f"Two people may share a name. Erase {found} for good?", abort=True)

    scrubbed = with_database(partial(_erase, found=found), url)  # Also finishes an earlier run's scrub.
    print(f"Erased {found}." if any(found) else "No seat or lone game has that name.")
    if any(since := with_database(find, url)):
        warn(f"Meanwhile, that name has come to have {since}. Run this again to see them.")
    if any(since) or not scrubbed:
        raise typer.Exit(1)


async def _find(database: Database, name: str, room_id: str | None) -> _Found:
    if room_id is not None:
        row = await database.read(partial(store.find, room_id=room_id)) if access.is_id(room_id) else None
        if row is None or row.kind == DELETED:
            raise SetupError("No room has that id. To see the ids, run: dealordice rooms")
    found, key = _Found([], []), name_key(name)
    async for rooms in directory.pages(database):
        wanted = [room for room in rooms if room_id in (None, room.id)]
        named = await database.read(partial(directory.seats_named, among=wanted, name=name))
        found.seats.extend((room, named[room.id]) for room in wanted if room.id in named)
    if room_id is None:
        async for games in game_pages(database):
            found.games.extend(
                game for game in games if not game.room_id and name_key(game.player or "") == key
            )
    return found


def _show(found: _Found) -> None:
    def line(name: str | None, place: str, row: Listed | GameRow) -> str:
        return printable(f"{name}: {place} {row.id}, {local_time(row.created_at)}, {row.title or row.kind}")

    for room, seat in found.seats:
        print(line(seat.name, f"seat {seat.number} in room", room))
    for game in found.games:
        print(line(game.player, "lone game", game))


async def _erase(database: Database, found: _Found) -> bool:
    for room, seat in found.seats:
        with suppress(RoomNotFound):  # Its host has deleted it meanwhile.
            game_ids = await database.write(partial(_remove, room=room, number=seat.number), room.id)
            await erase_all(database, game_ids)
    for game in found.games:
        while (row := await database.read(partial(Records.game, game_id=game.id))) and row.kind != DELETED:
            await delete_unless_moved(database, row)
    return await scrub(database)


def _remove(records: Records, room: Listed, number: int) -> list[str]:
    """As the host would, so that ranks, counts and streams follow."""
    tx = RoomTransaction.begin(records, ROOM_KINDS[room.kind], Paths(), room.id, lock=True)
    return hosting.remove(tx, RemoveRequest(first=number, last=number, in_range=True))
