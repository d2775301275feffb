import logging
from typing import Annotated

import typer

from dealordice.cli.env_file import EnvFile
from dealordice.cli.stderr import warn
from dealordice.cli.stored import scrub, with_database
from dealordice.engine.retention import logger
from dealordice.errors import SetupError
from dealordice.rooms import retention
from dealordice.settings import MAX_DAYS
from dealordice.storage.database import Database


class _Skipped(logging.Handler):
    """Prints the warning for each game or room that could not be deleted."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1
        warn(record.getMessage())


def purge(
    older_than: Annotated[float, typer.Option(metavar="DAYS", help="Days since the last move or deadline.")],
    _: EnvFile = None,
) -> None:
    """Delete old games and rooms for good, finished or not. It is safe while serving."""
    if not 0 <= older_than <= MAX_DAYS:
        raise SetupError(f"--older-than takes a number of days from 0 to {MAX_DAYS:,}.")

    async def work(database: Database) -> tuple[retention.Purged, bool]:
        return await retention.purge(database, older_than), await scrub(database)

    logger.addHandler(skipped := _Skipped(logging.WARNING))
    try:
        (games, rooms), scrubbed = with_database(work)
    finally:
        logger.removeHandler(skipped)
    print(f"Deleted {counted(games, 'game')}" + (f" and {counted(rooms, 'room')}." if rooms else "."))
    if skipped.count or not scrubbed:
        raise typer.Exit(1)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
