"""Prometheus metrics. With several workers, `dealordice serve` has them share a folder."""

import functools
import os
from http import HTTPMethod

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_REQUESTS = Counter("dealordice_requests", "Requests answered.", ["method", "route", "status"])
_SECONDS = Histogram(
    "dealordice_request_seconds",
    "Time until the answer began.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10),
)


def observe(method: str, route: str, status: int, seconds: float) -> None:
    requests, durations = _series(method if method in HTTPMethod.__members__ else "other", route, status)
    requests.inc()
    durations.observe(seconds)


def exposition() -> bytes:
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@functools.cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _SECONDS.labels(method, route)
