import logging
import os
from typing import Annotated

import typer

from dealordice.cases.bankers.registry import strategies
from dealordice.cli.env_file import EnvFile
from dealordice.server import logs, run
from dealordice.settings import PREFIX, Settings, load_settings
from dealordice.storage.connect import open_database
from dealordice.storage.database import Database


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines connect.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="Processes to serve with.")] = 1,
    _: EnvFile = None,
) -> None:
    """Migrate the database, then serve."""
    prepare()
    run.serve(host, port, workers)


def prepare() -> Database:
    """Migrates the database, starts the log, and warns of whatever else is wrong."""
    settings = load_settings()
    database = open_database(settings.database_url)
    database.migrate()
    logs.configure(settings.log_level)
    _warn_of_unknown_settings()
    strategies()  # A broken plug-in is reported now, not at the first game.
    return database


def _warn_of_unknown_settings() -> None:
    """Only a warning, because Kubernetes sets such variables for a service called dealordice."""
    for name in os.environ:
        if name.startswith(PREFIX) and name.removeprefix(PREFIX).lower() not in Settings.model_fields:
            logging.getLogger(__name__).warning("%s is not a setting, so it is ignored.", name)
