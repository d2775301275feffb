import logging
from typing import Annotated

import typer

from dealordice.cli.env_file import EnvFile
from dealordice.cli.stderr import warn
from dealordice.cli.stored import with_database
from dealordice.engine.retention import logger
from dealordice.errors import SetupError
from dealordice.rooms import retention
from dealordice.settings import MAX_DAYS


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
    logger.addHandler(skipped := _Skipped(logging.WARNING))
    try:
        games, rooms = with_database(lambda database: retention.purge(database, older_than))
    finally:
        logger.removeHandler(skipped)
    print(f"Deleted {_count(games, 'game')}" + (f" and {_count(rooms, 'room')}." if rooms else "."))
    if skipped.count:
        raise typer.Exit(1)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
