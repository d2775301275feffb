import sys
from typing import Annotated

import typer

from dealordice.catalogue import KINDS
from dealordice.cli.stored import with_database
from dealordice.engine.retention import game_pages
from dealordice.spreadsheet import csv_header, csv_lines
from dealordice.storage.database import Database
from dealordice.storage.records import GameRow

COLUMNS = (
    "id", "game", "title", "player", "created_at", "updated_at", "format", "phase", "outcome", "currency",
    "winnings", "label", "held_amount", "verdict", "round", "rolls", "starting_balance", "balance", "seeded",
)  # fmt: skip


def export(
    title: Annotated[str | None, typer.Option(help="Only games with this title, in any letter case.")] = None,
) -> None:
    """Print the database's games as CSV, oldest first: a class's or an evening's results."""

    async def gather(database: Database) -> list[tuple[str, str]]:
        return [
            (row.created_at, _line(row))
            async for page in game_pages(database)
            for row in page
            if title is None or _folded(row.title or "") == _folded(title)
        ]

    lines = sorted(with_database(gather))
    sys.stdout.buffer.write(csv_header(COLUMNS).encode())
    sys.stdout.buffer.writelines(line.encode() for _, line in lines)
    if not lines:
        print("There are no games." if title is None else "No game has that title.", file=sys.stderr)


def _folded(title: str) -> str:
    return " ".join(title.casefold().split())


def _line(row: GameRow) -> str:
    kind = KINDS[row.kind]
    state = kind.load(row).state
    return csv_lines(
        COLUMNS, [{**row._asdict(), "game": row.kind, "seeded": state.seeds.seeded, **kind.summary(state)}]
    )
