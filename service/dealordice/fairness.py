"""Draws that anyone can repeat once the server seed is revealed."""

import hashlib
import hmac
import itertools
import secrets
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

ALGORITHM = "hmac-sha256-v1"

# HMAC replaces a longer key by its SHA-256, which would make the public commitment the key.
MAX_SERVER_SEED_BYTES = 64


@dataclass(frozen=True, slots=True)
class Seeds:
    server: str
    client: str | None
    seeded: bool

    @classmethod
    def create(cls, chosen: str | None = None) -> Self:
        return cls(server=chosen or secrets.token_hex(32), client=None, seeded=chosen is not None)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.server.encode()).hexdigest()

    def with_client(self, client: str | None) -> "Seeds":
        """The seeds for the next draw: a client seed holds until it is replaced."""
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
