"""A room with real boxes may be closed at any moment, when it may know very little."""

import itertools

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.rooms.verify import verify
from tests.support.plans import PRIZES, Plan, next_move, seated
from tests.support.playing import DEAL
from tests.support.rooms import Host, bearer

RULES = {"prizes": PRIZES[:4], "rounds": [1, 1], "swap": True, "play_out": True, "draws": "entered"}
PARTS = ("standings.csv", "podium", "series", "review", "review.csv", "results.xlsx", "seat", "seat/review")


@pytest.mark.parametrize(("mode", "deals_in"), [("together", 1), ("apart", 1), ("apart", None)])
def test_closed_before_the_reveal_it_scores_only_deals_and_still_reads_and_verifies(http, mode, deals_in):
    plan, boxes = Plan([1, 2, 3, 4], deals_in, swap=True), dict(enumerate(PRIZES, 1))
    for moves in itertools.count():
        host = Host(http, DEAL, mode=mode, **RULES)
        first, second = seated(host, 2)
        table = host if mode == "together" else first.start_game()
        view, score = table.read(), None
        for _ in range(moves):
            if view["phase"] == "decide" and view["round"] == deals_in:
                score = view["offer"]
                if mode == "together":
                    first.answer("decision", deal=True)
            if view["phase"] == "swap" and mode == "together":
                second.answer("swap", swap=True)
            action, fields = next_move(table, view, plan, boxes)
            view = table.move(action, **fields)
        host.move("close")

        assert host.standings("number", "score") == [(1, score), (2, None)]
        for part in PARTS:
            token = host.token if part.startswith("review") else first.token
            assert http.get(f"{host.path}/{part}", headers=bearer(token)).status_code == 200, part
        assert verify(ROOM_KINDS, host.read("transcript"), entered=True).caveats == [
            "The draws were entered by a person, so they were taken as recorded."
        ]
        if view["phase"] == "reveal":
            break
    assert moves >= 6
