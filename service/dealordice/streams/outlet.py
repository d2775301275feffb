"""A way to write to a stream's client without waking its task, which costs more than the write does."""

from contextvars import ContextVar
from typing import Protocol


class Outlet(Protocol):
    """The body of one response."""

    @property
    def ready(self) -> bool:
        """The response is under way, and its client has taken all that was written."""

    def write(self, piece: bytes) -> None:
        """Only while it is ready."""


current_outlet: ContextVar[Outlet | None] = ContextVar("current_outlet", default=None)
"""That of the request being served. Under another ASGI server there is none, and tasks do all the sending."""
