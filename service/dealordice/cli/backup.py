from pathlib import Path
from typing import Annotated

import typer

from dealordice.cli.env_file import EnvFile
from dealordice.cli.stored import database_url
from dealordice.errors import SetupError
from dealordice.storage import sqlite_file
from dealordice.storage.connect import open_database
from dealordice.storage.sqlite import SqliteDatabase


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make. It must not exist yet.")], _: EnvFile = None
) -> None:
    """Copy the SQLite database, even while it is being served."""
    database = open_database(database_url(), must_exist=True)
    if not isinstance(database, SqliteDatabase):
        raise SetupError("backup copies SQLite files. For PostgreSQL, use pg_dump.")
    if file.exists():
        raise SetupError(f"{file} already exists. Name a new file.")
    sqlite_file.backup(database.path, file)
    print(f"Copied {database.path} to {file}.")
