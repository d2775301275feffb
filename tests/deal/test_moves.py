"""A move that is added to the list fails here until every part that must know it does."""

import pytest

from dealordice.cli import play_deal
from dealordice.deal.commands import REQUESTS
from dealordice.deal.moves import MOVES
from dealordice.deal.rooms.kind import DEAL_ROOMS
from dealordice.server.openapi import document


@pytest.mark.parametrize("move", MOVES.values(), ids=MOVES)
def test_each_move_has_a_request_two_routes_an_event_and_a_way_to_type_it(move):
    spec = document()
    assert REQUESTS[move.action].action == move.action
    for place in ("games",) if move.only_if == "dealt" else ("games", "rooms"):  # A shared board never deals.
        assert f"/v1/deal-or-no-deal/{place}/{{id}}/{move.action}" in spec["paths"]
    events = spec["components"]["schemas"]["DealTranscript"]["properties"]["events"]["items"]
    assert move.action in events["discriminator"]["mapping"]
    assert (move.action in DEAL_ROOMS.answers) == bool(move.answer)
    assert move.action in play_deal.READERS
