"""`dealordice rooms`: what is stored, for someone who has no link to it."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from dealordice.cli.env_file import EnvFile
from dealordice.cli.stored import with_database
from dealordice.printable import printable
from dealordice.rooms import directory
from dealordice.storage.database import Database

_LINE = "{:32}  {:16}  {:15}  {:8}  {:8}  {:>6}  {}"


def rooms(
    name: Annotated[str | None, typer.Option(help="Only rooms with a seat of this name.")] = None,
    _: EnvFile = None,
) -> None:
    """List the database's rooms with their ids, newest first."""

    async def gather(database: Database) -> list[directory.Listed]:
        return [room async for page in directory.pages(database, name) for room in page]

    if not (found := with_database(gather)):
        print("No room has a seat of that name." if name else "There are no rooms.", file=sys.stderr)
        return
    print(_LINE.format("id", "created", "game", "mode", "state", "seats", "title"))
    for room in found:
        state, title = "finished" if room.finished_at else "open", printable(room.title or "")
        created = local_time(room.created_at)
        print(_LINE.format(room.id, created, room.kind, room.mode, state, room.seats, title).rstrip())


def local_time(stored: str) -> str:
    return f"{datetime.fromisoformat(stored).astimezone():%Y-%m-%d %H:%M}"
