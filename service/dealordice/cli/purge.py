import logging
import sys
from typing import Annotated

import typer

from dealordice.cli.env_file import EnvFile
from dealordice.cli.stored import with_database
from dealordice.engine import retention
from dealordice.errors import SetupError
from dealordice.settings import MAX_DAYS


class _Skipped(logging.Handler):
    """Prints the warning for each game that could not be deleted."""

    count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1
        print(f"dealordice: {record.getMessage()}", file=sys.stderr)


def purge(
    older_than: Annotated[float, typer.Option(metavar="DAYS", help="Days since the last move.")],
    _: EnvFile = None,
) -> None:
    """Delete old games for good, finished or not. It is safe while serving."""
    if not 0 <= older_than <= MAX_DAYS:
        raise SetupError(f"--older-than takes a number of days from 0 to {MAX_DAYS:,}.")
    retention.logger.addHandler(skipped := _Skipped(logging.WARNING))
    try:
        deleted = with_database(lambda database: retention.purge(database, older_than))
    finally:
        retention.logger.removeHandler(skipped)
    print(f"Deleted {deleted:,} {'game' if deleted == 1 else 'games'}.")
    if skipped.count:
        raise typer.Exit(1)
