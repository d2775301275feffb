"""Prometheus metrics. With several workers, `dealordice serve` has them share a folder."""

import functools
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPMethod
from pathlib import Path

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_OWN_FOLDER_PREFIX = "dealordice-metrics-"

_REQUESTS = Counter("dealordice_requests", "Requests answered.", ["method", "route", "status"])
_SECONDS = Histogram(
    "dealordice_request_seconds",
    "Time until the answer began.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10),
)
DROPPED_LOG_LINES = Counter("dealordice_dropped_log_lines", "Lines that a blocked or full log did not take.")


def observe(method: str, route: str, status: int, seconds: float) -> None:
    requests, durations = _series(method if method in HTTPMethod.__members__ else "other", route, status)
    requests.inc()
    durations.observe(seconds)


def exposition() -> bytes:
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    _forget_dead_workers()
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@contextmanager
def shared_folder() -> Iterator[None]:
    """Gives the workers a temporary folder, unless the operator has named one."""
    if SHARED_FOLDER_VARIABLE in os.environ:
        yield
        return
    with tempfile.TemporaryDirectory(prefix=_OWN_FOLDER_PREFIX) as folder:
        os.environ[SHARED_FOLDER_VARIABLE] = folder
        yield


def leave_shared_folder() -> None:
    """For workers whose parent was killed: the last one out removes the temporary folder."""
    folder = Path(os.environ.get(SHARED_FOLDER_VARIABLE, ""))
    if folder.name.startswith(_OWN_FOLDER_PREFIX):
        multiprocess.mark_process_dead(os.getpid())  # type: ignore[no-untyped-call]
        if not any(map(_is_running, _workers())):
            shutil.rmtree(folder, ignore_errors=True)


def _forget_dead_workers() -> None:
    """A dead worker's counts still add to the totals, but its gauges are false."""
    for pid in _workers():
        if not _is_running(pid):
            with suppress(FileNotFoundError):  # Another worker may be doing the same.
                multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


def _workers() -> set[int]:
    files = Path(os.environ[SHARED_FOLDER_VARIABLE]).glob("gauge_live*.db")
    return {int(file.stem.rpartition("_")[2]) for file in files}


def _is_running(pid: int) -> bool:
    if sys.platform == "win32":
        return True  # There, signal 0 is Ctrl+C.
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True


@functools.cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _SECONDS.labels(method, route)
