"""Where draws come from: seeds, so that anyone can repeat them once the server's is revealed, or a person."""

import hashlib
import hmac
import itertools
import secrets
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, Self, TypeVar

from dealordice.errors import InvalidRequest

T = TypeVar("T")
Draws = Literal["server", "entered"]

ALGORITHM = "hmac-sha256-v1"
NO_ALGORITHM = "none"

# HMAC replaces a longer key by its SHA-256, which would make the public commitment the key.
MAX_SERVER_SEED_BYTES = 64


@dataclass(frozen=True, slots=True)
class Seeds:
    server: str
    client: str | None
    seeded: bool
    entered: bool = False
    """A person says what came out. The server seed then only gives a banker that remembers its own."""

    @classmethod
    def create(cls, chosen: str | None = None, *, entered: bool = False) -> Self:
        if entered and chosen is not None:
            raise _not_for_entered_draws("seed")
        return cls(chosen or secrets.token_hex(32), client=None, seeded=chosen is not None, entered=entered)

    def renewed(self) -> Self:
        """For another game, whose draws come from the same source."""
        return self.create(entered=self.entered)

    def outcome(self, field: str, said: T | None, draw: Callable[[], T]) -> T:
        """What came out: what a person `said` in that field, or else the seeds' `draw`. Only this chooses."""
        if self.entered and said is None:
            raise InvalidRequest(f"/{field}", "The draws are entered here, so say what came out.", "missing")
        if not self.entered and said is not None:
            detail = (
                'The server makes the draws here. Leave this out, or start again with "draws": "entered".'
            )
            raise InvalidRequest(f"/{field}", detail, "not_allowed")
        return draw() if said is None else said

    def as_sent(self, client_seed: str, outcome: T) -> tuple[str | None, T | None]:
        """An event records both, but its request had just one of them."""
        return (None, outcome) if self.entered else (client_seed, None)

    @property
    def source(self) -> Draws:
        return "entered" if self.entered else "server"

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.server.encode()).hexdigest()

    def with_client(self, client: str | None) -> "Seeds":
        """The seeds for the next draw: a client seed holds until it is replaced."""
        if self.entered:
            if client is not None:
                raise _not_for_entered_draws("client_seed")
            return self
        return Seeds(self.server, (self.client or "") if client is None else client, self.seeded)

    def draws(self, nonce: int, bounds: range | tuple[int, ...]) -> list[int]:
        """One whole number below each bound."""
        return [(word * bound) >> 32 for bound, word in zip(bounds, self._words(nonce), strict=False)]

    def shuffle(self, nonce: int, size: int) -> tuple[int, ...]:
        """The numbers below `size`, in the order in which draws take them from a shrinking pool."""
        pool = list(range(size))
        return tuple(pool.pop(draw) for draw in self.draws(nonce, range(size, 0, -1)))

    def derive(self, purpose: str) -> int:
        """A number that is fixed by the server seed, and tells nothing of it or of any draw."""
        return int.from_bytes(hmac.digest(self.server.encode(), purpose.encode(), "sha256")[:8]) >> 1

    def _words(self, nonce: int) -> Iterator[int]:
        for block in itertools.count():
            message = f"{self.client}:{nonce}:{block}".encode()
            yield from struct.unpack(">8I", hmac.digest(self.server.encode(), message, "sha256"))


def _not_for_entered_draws(field: str) -> InvalidRequest:
    return InvalidRequest(f"/{field}", "Entered draws have no seeds. Leave this out.", "not_allowed")
