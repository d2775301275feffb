"""Clients that ask for much and take little."""

import json
import resource
import sys
from collections import Counter
from contextlib import ExitStack

import httpx
import psutil
import pytest

from dealordice.deal.formats import FORMATS
from tests.support.databases import add_rolls, sql
from tests.support.playing import DEAL, DICE, Player, refusal, watching
from tests.support.processes import eventually
from tests.support.sockets import allow_open_files, open_streams, raw_get, read_until, send_raw

pytestmark = pytest.mark.slow


def long_game(server, url):
    """It has 10,000 events of the largest size: one real roll, and copies of it."""
    player = Player(server.http, DICE, balance=10**6)
    add_rolls(url, player, 1, bets=20)
    numbers = "WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < 10000)"
    sql(url, f"INSERT INTO events {numbers} SELECT game_id, n, body FROM events, numbers")
    sql(url, "UPDATE games SET version = 10000")
    return player


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's memory")
def test_in_1_gib_moves_go_on_beside_1000_unread_responses_and_1000_unfinished_requests(serve, tmp_path):
    allow_open_files(4096)
    server = serve(client_timeout=60)
    long, other = (
        long_game(server, f"sqlite:///{tmp_path}/dealordice.db"),
        Player(server.http, DICE, balance=999),
    )
    resource.prlimit(server.process.pid, resource.RLIMIT_AS, (2**30, 2**30))
    process = psutil.Process(server.process.pid)
    before = process.memory_info().rss

    with ExitStack() as stack:

        def readers(count):
            parts = ["transcript", "stream", "events?limit=1000", "transcript.csv"] * (count // 4)
            opened = [raw_get(server, f"{long.path}/{part}", "Last-Event-ID: 0\r\n", 4096) for part in parts]
            return Counter(stack.enter_context(reader).recv(12) for reader in opened)

        assert readers(200) == {b"HTTP/1.1 200": 200}
        eventually(lambda: process.cpu_percent(0.3) < 10)
        assert (process.memory_info().rss - before) / 200 < 300_000
        assert readers(800) == {b"HTTP/1.1 503": 800}

        start = f"POST {DICE}/games HTTP/1.1\r\nHost: test\r\n"
        for unfinished in [
            start + "X-Half: " + "x" * 60_000,
            f"{start}Content-Length: 65000\r\n\r\n{' ' * 60_000}",
        ] * 500:
            stack.enter_context(send_raw(server, unfinished))
        for _ in range(50):
            other.move("bets", amount=1, number=1)
        assert len(other.read("transcript")["events"]) == 50  # A short download needs no place.
        assert refusal(long.get("transcript")) == (503, "unavailable")

    eventually(lambda: open_streams(server) == 0)
    assert len(long.read("transcript")["events"]) == 10_000
    assert '"status":500' not in server.log()
    assert '"level":"error"' not in server.log()


def test_a_viewer_that_stalls_catches_up_and_one_that_never_reads_is_closed_quietly(serve):
    server = serve(client_timeout=5)
    prizes = [{"amount": 1, "label": "🎲" * 40}] * 100
    player = Player(server.http, DEAL, prizes=prizes, rounds=[98], banker="human")
    player.move("pick", case=1)
    player.open_round()
    with (
        raw_get(server, f"{player.path}/stream", receive_buffer=4096) as never_reads,
        watching(server.http, player.path) as stalls,
    ):
        for amount in range(40):
            player.move("offer", token=player.banker_token, amount=amount)
        player.move("decision", deal=True)
        assert [data["version"] for name, _, data in stalls if name == "move"] == list(range(3, 44))
        eventually(lambda: open_streams(server) == 0)
        with pytest.raises((ConnectionResetError, pytest.fail.Exception)):
            read_until(never_reads, b"id: end")
    assert '"level":"error"' not in server.log()


def test_a_download_whose_game_is_deleted_is_cut_and_not_ended(serve, tmp_path):
    server = serve()
    player = long_game(server, f"sqlite:///{tmp_path}/dealordice.db")
    with server.http.stream("GET", f"{player.path}/transcript") as download:
        assert player.delete().status_code == 204
        with pytest.raises(httpx.TransportError):
            download.read()
    assert '"level":"error"' not in server.log()


def test_analyses_whose_askers_hang_up_are_not_worked_out(sqlite_server):
    def question(wealth):
        return {
            "format": "us",
            "remaining": [a / 100 for a in FORMATS["us"].rules.amounts[:20]],
            "wealth": wealth,
        }

    def abandoned():
        return sqlite_server.log().count('"status":499')

    before = abandoned()
    with ExitStack() as stack:
        for wealth in range(1, 17):
            body = json.dumps(question(wealth))
            head = f"POST {DEAL}/analysis HTTP/1.1\r\nHost: test\r\nContent-Length: {len(body)}\r\n\r\n"
            stack.enter_context(send_raw(sqlite_server, head + body))
        sqlite_server.http.get("/healthz")
    eventually(lambda: abandoned() - before >= 10)
    assert sqlite_server.http.post(f"{DEAL}/analysis", json=question(99)).json()["advice"]
