"""The sides that the benchmark compares the service with still play whole games. Nothing is timed."""

import sys
from collections import deque

import pytest
import uvloop

from benchmarks.load import BET, DEAL, DEAL_MOVES, DICE, create_games, play, script
from tests.support.processes import ROOT, Server


@pytest.mark.parametrize("side", ["benchmarks.no_database", "benchmarks.plain"])
def test_a_side_takes_every_move_of_the_load(side, tmp_path):
    command, url = (sys.executable, "-m", side, "serve"), f"sqlite:///{tmp_path}/games.db"
    with Server(tmp_path, command=command, database_url=url, PYTHONPATH=ROOT) as server:
        server.start()
        [deal], [dice] = create_games(server, DEAL, 1), create_games(server, DICE, 1)
        scripts = [script(DEAL, deal, DEAL_MOVES), script(DICE, dice, [BET] * 3)]
        uvloop.run(play(server, deque(scripts), connections=1))  # Any refusal raises.
    assert not any(scripts)
