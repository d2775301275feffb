from typing import Annotated

import typer

from dealordice.cli.stored import with_database
from dealordice.engine import retention
from dealordice.errors import SetupError
from dealordice.settings import MAX_DAYS


def purge(
    older_than: Annotated[float, typer.Option(metavar="DAYS", help="Days since the last move.")],
) -> None:
    """Delete old games for good, finished or not. It is safe while serving."""
    if not 0 <= older_than <= MAX_DAYS:
        raise SetupError(f"--older-than takes a number of days from 0 to {MAX_DAYS:,}.")
    deleted = with_database(lambda database: retention.purge(database, older_than))
    print(f"Deleted {deleted:,} {'game' if deleted == 1 else 'games'}.")
