"""Routes for operators and for people who meet an error."""

import time
from typing import Annotated, Literal

from fastapi import Path, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from typing_extensions import TypedDict

from dealordice.api.dependencies import AppServices
from dealordice.api.problems import problems
from dealordice.api.route import ApiRouter
from dealordice.errors import NotFound, Problem, Unavailable
from dealordice.rooms.timing import outages
from dealordice.server import metrics
from dealordice.storage import schema
from dealordice.validation.fields import about
from dealordice.version import VERSION

_DISK_DOUBTED_SECONDS = 5

router = ApiRouter("", "Service")


class Health(TypedDict):
    status: Literal["ok"]
    version: Annotated[str, about("The server's release.")]


@router.get("/healthz", response_description="The process is alive.")
async def check_alive() -> Health:
    """For a liveness probe. It does not touch the database."""
    return {"status": "ok", "version": VERSION}


@router.get("/readyz", response_description="It can serve games.", responses=problems(Unavailable))
async def check_ready(services: AppServices) -> Health:
    """For a readiness probe: the database can be written, and has the schema that this release expects."""
    if not await services.database.read(schema.is_current):
        raise Unavailable("The database's schema is not this release's. Migrate it, or upgrade this server.")
    # So small a write may find room where a move does not.
    if time.monotonic() - services.database.disk_failed_at < _DISK_DOUBTED_SECONDS:
        raise Unavailable("The database's disk has just refused a write. It may be full.")
    await services.database.write(outages.pulse)
    return {"status": "ok", "version": VERSION}


@router.get("/metrics", response_class=PlainTextResponse, response_description="Prometheus's text format.")
async def get_metrics() -> Response:
    """Requests by route and status, their durations, the open streams, and dropped log lines."""
    return Response(metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get(
    "/problems/{code}",
    response_class=PlainTextResponse,
    response_description="The explanation.",
    responses=problems(NotFound),
)
async def explain_problem(
    code: Annotated[str, Path(description="An error's `code`.", examples=["wrong_phase"])],
) -> Response:
    """What an error means. Each error's `type` points here."""
    if code not in Problem.by_code:
        raise NotFound(f"There is no such code. The codes are: {', '.join(Problem.by_code)}.")
    kind = Problem.by_code[code]
    return PlainTextResponse(f"{kind.status} {kind.title} ({code})\n\n{kind.explanation()}\n")
