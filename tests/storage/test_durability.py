"""Breaks real servers while players, who retry as the docs tell them to, keep betting."""

import itertools
import resource
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from tests.support.databases import sql
from tests.support.plans import without
from tests.support.playing import DEAL, DICE, Player, demo_deal, refusal
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


class Bettor:
    def __init__(self, http):
        self.player = Player(http, DICE, balance=10**6)
        self.acknowledged, self.failures = [], Counter()

    def bet_until(self, stop):
        for number in itertools.takewhile(lambda _: not stop.is_set(), itertools.count()):
            self.acknowledged.append(eventually(lambda key=str(number): self.try_to_bet(key)))

    def try_to_bet(self, key):
        try:
            answer = self.player.send(
                "bets", amount=1, number=1, client_seed=key, headers={"Idempotency-Key": key}
            )
        except httpx.TransportError:
            self.failures["connection"] += 1
            return None
        if answer.is_success:
            return answer.json()["last_roll"]
        self.failures[refusal(answer)] += 1
        return None


@contextmanager
def load(server, failing_with):
    """Afterwards, each game must hold exactly the rolls that were acknowledged."""
    bettors, stop = [Bettor(server.http) for _ in range(12)], threading.Event()

    def wait_for_progress():
        counts = [len(bettor.acknowledged) for bettor in bettors]
        eventually(
            lambda: all(
                len(bettor.acknowledged) > count + 3 for bettor, count in zip(bettors, counts, strict=True)
            )
        )

    with ThreadPoolExecutor(len(bettors)) as pool:
        running = [pool.submit(bettor.bet_until, stop) for bettor in bettors]
        try:
            wait_for_progress()
            yield wait_for_progress
            wait_for_progress()
        finally:
            stop.set()
    for bettor, task in zip(bettors, running, strict=True):
        task.result()
        game, events = bettor.player.read("transcript").values()
        recorded = [without(event, "version", "at", "type") for event in events]
        assert recorded == [without(roll, "winning_bets") for roll in bettor.acknowledged]
        assert (game["version"], game["last_roll"]) == (len(events), bettor.acknowledged[-1])
    assert {failure for bettor in bettors for failure in bettor.failures} == {failing_with}


def test_both_games_go_on_after_a_restart(serve, database_url):
    server = serve(database_url=database_url)
    deal, dice = demo_deal(server.http), Player(server.http, DICE, seed="demo")
    dice.move("bets", amount=5, number=4, client_seed="alice")
    assert server.stop() == 0
    server.start()
    assert (deal.read(), dice.read()) == (deal.game, dice.game)
    assert deal.move("offer")["offer"] == 230157
    assert dice.move("bets", amount=5, number=6)["balance"] == 25


def test_kill_9_under_load_loses_no_move_and_doubles_none(serve, database_url):
    server = serve(database_url=database_url)
    with load(server, failing_with="connection") as wait_for_progress:
        for _ in range(3):
            server.kill()
            server.start()
            wait_for_progress()


def test_postgres_crashing_under_load_gives_503_and_then_recovery(serve, new_postgres):
    with new_postgres() as cluster:
        server = serve(database_url=cluster.new_database())
        with load(server, failing_with=(503, "unavailable")) as wait_for_progress:
            for _ in range(2):
                cluster.crash()
                assert refusal(server.http.get("/readyz")) == (503, "unavailable")
                assert server.http.get("/healthz").status_code == 200
                cluster.start()
                wait_for_progress()

        # Connections that went stale while idle cost nobody a request.
        cluster.crash()
        cluster.start()
        assert all(server.http.post(f"{DEAL}/games").is_success for _ in range(20))


def test_a_frozen_postgres_gives_503_and_does_not_block_the_exit(serve, postgres):
    impatient = (
        "from dealordice.storage import database; database.WAIT_SECONDS = 2; "
        "from dealordice.cli import main; main()"
    )
    server = serve(command=(sys.executable, "-c", impatient, "serve"), database_url=postgres.new_database())
    player = Player(server.http, DICE)
    with postgres.frozen():
        assert refusal(player.send("quit")) == (503, "unavailable")
        assert server.stop() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's file size")
def test_a_sqlite_file_that_cannot_grow_gives_503_and_then_recovery(serve):
    server = serve()
    idle = Player(server.http, DICE)
    with load(server, failing_with=(503, "unavailable")):
        # The limit stops the log from growing too, as a full disk would.
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4_096, resource.RLIM_INFINITY))
        time.sleep(0.5)
        answer = idle.send("quit")
        assert refusal(answer) == (503, "unavailable")
        assert answer.headers["Retry-After"]
        assert idle.read() == idle.game
        assert refusal(server.http.get("/readyz")) == (503, "unavailable")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert idle.move("quit")["version"] == 1
    eventually(lambda: server.http.get("/readyz").is_success)


def test_postgres_with_room_for_a_probe_but_not_for_a_game_is_not_ready(start_app, postgres):
    http = start_app(url := postgres.new_database())
    sql(url, "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
    sql(url, "CREATE TRIGGER no_room BEFORE INSERT ON games EXECUTE FUNCTION no_room()")
    assert http.get("/readyz").status_code == 200
    assert refusal(http.post(f"{DICE}/games")) == refusal(http.get("/readyz")) == (503, "unavailable")
