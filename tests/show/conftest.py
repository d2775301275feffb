from unittest import mock

import pytest

from dealordice import Banker
from dealordice.cases.bankers.registry import strategies


class Remembering(Banker):
    """Its offer changes with any earlier offer, and with the order of the opened amounts."""

    remembers = True

    def offer(self, situation):
        return 1 + sum(place * cents for place, cents in enumerate(situation.offers + situation.opened, 1))


@pytest.fixture(scope="module", autouse=True)
def installed_bankers():
    """Those of the application in this process."""
    with mock.patch.dict(strategies(), remembering=Remembering):
        yield strategies()
