"""One JSON object a line, on standard output."""

import logging
import sys
from contextvars import ContextVar
from typing import Any

import structlog
from pydantic_core import to_json
from structlog.typing import EventDict, Processor

from dealordice.server import output

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Until a server configures logging, as the terminal game never does, requests are not logged.
_requests = structlog.wrap_logger(None, wrapper_class=structlog.make_filtering_bound_logger("error")).bind()


def configure(level: str) -> None:
    global _requests
    output.never_block()
    processors: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        _add_request_id,
    ]
    # Request lines go straight to the output, since the logging module would double their cost.
    _requests = structlog.wrap_logger(
        structlog.WriteLogger(sys.stdout),
        processors=[*processors, _render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
    ).bind()

    handler = logging.StreamHandler(sys.stdout)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*processors, structlog.processors.format_exc_info],
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, _render],
        )
    )
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)


def log_request(**fields: object) -> None:
    _requests.info("request", **fields)


def _add_request_id(_: Any, __: str, event: EventDict) -> EventDict:
    event["request_id"] = request_id.get()
    return event


def _render(_: Any, __: str, event: EventDict) -> str:
    known = {name: value for name, value in event.items() if value is not None}
    return to_json(known, ensure_ascii=True, fallback=repr).decode()
