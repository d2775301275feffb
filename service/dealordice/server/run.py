"""Runs the application under uvicorn."""

import gc
import signal
import sys
from contextlib import nullcontext, suppress
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from dealordice.api.services import Services
from dealordice.paths import Paths
from dealordice.server import logs, metrics
from dealordice.server.app import create_app
from dealordice.server.connections import Connections
from dealordice.server.protocol import BoundedProtocol
from dealordice.server.shutdown import stop_with_parent
from dealordice.settings import load_settings
from dealordice.storage.connect import open_database
from dealordice.storage.database import Database

_GRACE_SECONDS = 5


def worker_app(database: Database | None = None) -> ASGIApp:
    """Each worker process calls this once."""
    settings = load_settings()
    logs.configure(settings.log_level)
    stop_with_parent(clean_up=metrics.leave_shared_folder)
    app = create_app(Services(settings, database or open_database(settings.database_url)))
    # By default the collector runs while requests are in flight, so their objects look long-lived, and that
    # sets off full sweeps of every open stream.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def serve(host: str, port: int, workers: int, factory: str = f"{__name__}:worker_app") -> None:
    settings = load_settings()
    connections = Connections(_make_room_for(settings.max_connections), settings.client_timeout)
    protocol = partial(BoundedProtocol, connections, Paths(settings.root_path))  # Each worker gets a copy.
    # uvicorn raises the signal again after a clean stop, which should not look like a failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with metrics.shared_folder() if workers > 1 else nullcontext():
        uvicorn.run(
            factory,
            factory=True,
            host=host,
            port=port,
            workers=workers,
            http=protocol,  # type: ignore[arg-type]
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # uvicorn would trust localhost; only TRUSTED_PROXIES may be believed.
            timeout_graceful_shutdown=_GRACE_SECONDS,
            timeout_worker_healthcheck=30,
        )


def _make_room_for(wanted: int) -> int:
    """Raises the limit on open files, whose usual 1,024 is far below MAX_STREAMS.

    Some are kept in reserve for the database, and for the page's files while they are being sent.
    """
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65_536 if hard < 0 else hard), hard))
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return wanted if files < 0 else max(1, min(wanted, files - files // 8 - 64))
