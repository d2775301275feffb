"""Makes the server seeds of an application in this process repeatable, where no request may choose them."""

from contextlib import contextmanager
from random import Random
from types import SimpleNamespace
from unittest import mock


@contextmanager
def repeatable_seeds():
    """Yields their source."""
    source = Random(0)
    secrets = SimpleNamespace(token_hex=lambda length: source.randbytes(length).hex())
    with mock.patch("dealordice.fairness.secrets", secrets):
        yield source
