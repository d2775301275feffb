"""Many classes play whole games at once, with phones that follow their seats' streams. Nothing is timed."""

import pytest
import uvloop

from benchmarks.browser import Trouble
from benchmarks.live_rooms import play_classes


@pytest.mark.slow
def test_every_phone_of_ten_classes_learns_its_score_from_each_settle(two_nodes):
    trouble = Trouble()
    ports = [node.port for node in two_nodes]
    _, settles = uvloop.run(play_classes(ports, classes=10, seats=10, trouble=trouble))  # Wrong scores raise.
    assert len(settles) == 10 * 7  # Six offers and the swap.
    assert (trouble.server_errors, trouble.lost_connections) == (0, 0)
