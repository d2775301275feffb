"""Runs the application under uvicorn."""

import gc
import os
import signal
import sys
import tempfile
from contextlib import ExitStack, suppress

import uvicorn
from starlette.types import ASGIApp

from dealordice.api.services import Services
from dealordice.server import logs, metrics
from dealordice.server.app import create_app
from dealordice.settings import load_settings
from dealordice.storage.connect import open_database
from dealordice.storage.database import Database

_GRACE_SECONDS = 5
# Common proxies keep an idle connection for 60 s. They should be the ones to close it.
_KEEP_ALIVE_SECONDS = 75


def worker_app(database: Database | None = None) -> ASGIApp:
    """Each worker process calls this once."""
    settings = load_settings()
    logs.configure(settings.log_level)
    app = create_app(Services(settings, database or open_database(settings.database_url)))
    # By default the collector runs while requests are in flight, so their objects look long-lived, and that
    # sets off full sweeps of every open stream.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def serve(host: str, port: int, workers: int, factory: str = f"{__name__}:worker_app") -> None:
    _allow_many_connections()
    # uvicorn raises the signal again after a clean stop, which should not look like a failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as cleanup:
        if workers > 1 and metrics.SHARED_FOLDER_VARIABLE not in os.environ:
            os.environ[metrics.SHARED_FOLDER_VARIABLE] = cleanup.enter_context(tempfile.TemporaryDirectory())
        uvicorn.run(
            factory,
            factory=True,
            host=host,
            port=port,
            workers=workers,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # uvicorn would trust localhost; only TRUSTED_PROXIES may be believed.
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
            timeout_worker_healthcheck=30,
        )


def _allow_many_connections() -> None:
    """The usual soft limit of 1,024 open files is far below MAX_STREAMS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65_536 if hard < 0 else hard), hard))
