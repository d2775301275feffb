import sys
from collections.abc import Sequence
from functools import partial
from typing import Annotated

import typer

from dealordice.catalogue import KINDS
from dealordice.cli.env_file import EnvFile
from dealordice.cli.stderr import warn
from dealordice.cli.stored import with_database
from dealordice.engine.retention import game_pages
from dealordice.errors import Unavailable
from dealordice.paths import Paths
from dealordice.printable import printable_lines
from dealordice.rooms.late_games import as_counted, counted_events
from dealordice.rooms.retention import room_pages
from dealordice.rooms.seat_store import name_in_game
from dealordice.settings import load_settings
from dealordice.spreadsheet import csv_header, csv_lines
from dealordice.storage.database import Database
from dealordice.storage.records import EventRow, GameRow, Records

COLUMNS = (
    "id", "game", "title", "player", "created_at", "updated_at", "format", "phase", "outcome", "currency",
    "winnings", "label", "held_amount", "verdict", "round", "rolls", "starting_balance", "balance", "seeded",
    "room", "draws", "late",
)  # fmt: skip


def export(
    title: Annotated[str | None, typer.Option(help="Only games with this title, in any letter case.")] = None,
    excel: Annotated[bool, typer.Option("--excel", help="Add the byte-order mark that Excel needs.")] = False,
    _: EnvFile = None,
) -> None:
    """Print the database's games as CSV, oldest first: a class's or an evening's results."""

    def wanted(stored: str | None) -> bool:
        return title is None or _folded(stored or "") == _folded(title)

    shared_rooms: list[str] = []

    async def gather(database: Database) -> list[tuple[str, bytes]]:
        async for rooms in room_pages(database):
            shared_rooms.extend(
                Paths(load_settings().root_path).room(room.kind, room.id)
                for room in rooms
                if room.mode == "together" and wanted(room.title)
            )
        return [
            (
                row.created_at,
                await database.read(partial(_seats_line, row=row)) if row.room_id else _line(row, None),
            )
            async for page in game_pages(database)
            for row in page
            if wanted(row.title)
        ]

    lines = sorted(with_database(gather))
    sys.stdout.buffer.write(csv_header(COLUMNS, excel=excel).encode())
    on_screen = sys.stdout.isatty()  # A file or a pipe gets the text as it was stored.
    sys.stdout.buffer.writelines(
        printable_lines(line.decode()).encode() if on_screen else line for _, line in lines
    )
    for room in shared_rooms:
        _point_to_standings(room)
    if not (lines or shared_rooms):
        print("There are no games." if title is None else "No game has that title.", file=sys.stderr)


def _point_to_standings(room: str) -> None:
    print(f"A room that played together has no games. See {room}/standings?format=csv", file=sys.stderr)


def _folded(title: str) -> str:
    return " ".join(title.casefold().split())


def _seats_line(records: Records, row: GameRow) -> bytes:
    return _line(row._replace(player=name_in_game(records, row)), counted_events(records, row))


def _line(row: GameRow, counted: Sequence[EventRow] | None) -> bytes:
    """Empty, with a warning, for a game that cannot be read."""
    kind = KINDS.get(row.kind)
    if kind is None:
        return _leave_out(row, f"this release has no game called {row.kind!r}")
    try:
        game = kind.load(row)
        state = game.state if counted is None else as_counted(game, counted)
        fields = {
            **row._asdict(),
            "game": row.kind,
            "room": row.room_id,
            "seeded": state.seeds.seeded,
            "draws": state.seeds.source,
            "late": counted is not None if row.room_id else None,
            **kind.summary(state),
        }
        return csv_lines(COLUMNS, [fields]).encode()
    except Unavailable:
        return _leave_out(row, "a newer release saved it")
    except Exception:  # Damage can break any step, and the error may quote a seed.
        return _leave_out(row, "it is damaged")


def _leave_out(row: GameRow, reason: str) -> bytes:
    warn(f"Game {row.id} is left out, because {reason}.")
    return b""
