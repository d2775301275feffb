"""The whole application in the test's own process, spoken to over HTTP with no socket."""

from contextlib import contextmanager

from starlette.testclient import TestClient

from dealordice.api.services import Services
from dealordice.catalogue import ROOM_KINDS
from dealordice.server.app import create_app
from dealordice.settings import Settings
from dealordice.storage.connect import open_database


@contextmanager
def application(database_url, **settings):
    """The client reads each response to its end, so it cannot follow an open stream."""
    database = open_database(database_url)
    database.migrate()
    chosen = Settings.model_construct(**{"creates_per_minute": 0, **settings})
    with TestClient(
        create_app(Services(chosen, database, ROOM_KINDS.values())), follow_redirects=False
    ) as http:
        yield http
