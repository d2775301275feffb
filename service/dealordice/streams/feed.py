"""What a stream needs of the thing that it follows."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from typing import NamedTuple, Protocol


class Latest(NamedTuple):
    version: int
    message: bytes
    final: bool = False
    """Nothing follows, so streams end here."""


class Feed(Protocol):
    def pause(self, viewers: int) -> float:
        """Seconds between two updates, within which further changes are merged."""

    async def versions(self, ids: Sequence[str]) -> Mapping[str, int]:
        """Cheap enough to poll. Whatever has been deleted is left out."""

    async def latest(self, id: str) -> Latest:
        """Raises a problem with the status 404 once it has been deleted."""

    def missed(self, id: str, after: int, until: int) -> AsyncGenerator[bytes]:
        """The messages that lead from one version to another, in small pieces."""
