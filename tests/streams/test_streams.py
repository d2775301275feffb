import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing

import pytest

from dealordice.background import repeat
from dealordice.streams import hub
from dealordice.streams.downloads import Downloads
from dealordice.streams.feed import Latest
from tests.support.databases import sql
from tests.support.playing import DICE, Player, demo_deal, pointers, refusal, watching
from tests.support.processes import eventually
from tests.support.sockets import allow_open_files, open_streams, raw_get, read_until


@pytest.fixture
def http(server):
    return server.http


def heads(messages, count):
    return [next(messages)[:2] for _ in range(count)]


def test_a_viewer_gets_the_state_then_each_move_until_the_end(http):
    player = demo_deal(http)
    with watching(http, player.path) as messages:
        assert next(messages) == ("state", "2", player.game)
        player.move("offer")
        assert next(messages) == ("move", "3", player.read("events")["items"][-1])
        assert next(messages) == ("state", "3", player.game)
        player.move("offer")
        player.move("decision", deal=True)
        assert heads(messages, 1) == [("move", "4")]
        assert list(messages) == [("state", "end", player.game)]


def test_resuming_sends_the_missed_moves_first(http):
    player = demo_deal(http)
    player.move("offer")
    for last_id, missed in ((1, ["2", "3"]), (3, []), (99, [])):
        with watching(http, player.path, last_id) as messages:
            assert heads(messages, len(missed) + 1) == [
                *(("move", version) for version in missed),
                ("state", "3"),
            ]


def test_a_finished_games_stream_ends_and_stays_ended(http):
    player = Player(http, DICE)
    player.move("quit")
    with watching(http, player.path) as messages:
        assert list(messages) == [("state", "end", player.game)]
    assert http.get(f"{player.path}/stream", headers={"Last-Event-ID": "end"}).status_code == 204
    assert pointers(http.get(f"{player.path}/stream", headers={"Last-Event-ID": "-1"})) == ["/Last-Event-ID"]


def test_viewers_hear_of_moves_and_deletions_made_on_any_node(two_nodes):
    player = Player(two_nodes[0].http, DICE, balance=100)
    with watching(two_nodes[0].http, player.path) as near, watching(two_nodes[1].http, player.path) as far:
        assert heads(near, 1) == heads(far, 1) == [("state", "0")]
        player.move("bets", amount=1, number=1)
        assert heads(near, 2) == heads(far, 2) == [("move", "1"), ("state", "1")]
        player.delete()
        assert [name for name, _, _ in near] == [name for name, _, _ in far] == ["deleted"]


def test_reconnecting_in_the_midst_of_play_has_no_gap_and_no_repeat(two_nodes):
    player = Player(two_nodes[0].http, DICE, balance=10**6)

    def play():
        for number in range(150):
            player.move("bets", amount=1, number=1, via=two_nodes[number % 2].http)
        player.move("quit")

    def follow(patience):
        versions, last_id = [], 0
        while last_id != "end":
            with watching(two_nodes[len(versions) % 2].http, player.path, last_id) as messages:
                for _, (name, message_id, data) in zip(range(patience), messages, strict=False):
                    last_id = message_id
                    versions += [data["version"]] if name == "move" else []
        return versions

    with ThreadPoolExecutor() as pool:
        viewers = [pool.submit(follow, patience) for patience in (2, 3, 7, 1000)]
        play()
    assert [viewer.result() for viewer in viewers] == [list(range(1, 152))] * 4


@pytest.mark.slow
def test_with_1000_viewers_moves_go_on_and_sigterm_still_ends_the_process(serve, database_url):
    allow_open_files(2048)
    server = serve(database_url=database_url)
    player = Player(server.http, DICE)
    with ExitStack() as stack:
        viewers = [stack.enter_context(raw_get(server, f"{player.path}/stream")) for _ in range(1000)]
        for viewer in viewers:
            read_until(viewer, b"id: 0\n")
        player.move("bets", amount=1, number=1)
        assert all(b"event: move" in read_until(viewer, b"how much") for viewer in viewers)

        assert server.stop() == 0
        for viewer in viewers:
            read_until(viewer, b"0\r\n\r\n")  # a proper end, not a cut
    assert '"level":"error"' not in server.log()


@pytest.mark.slow
def test_past_the_limit_a_stream_is_refused_until_a_seat_is_free(serve):
    server = serve(max_streams=1)
    player = Player(server.http, DICE)
    with watching(server.http, player.path):
        answer = player.get("stream")
        assert refusal(answer) == (503, "unavailable")
        assert answer.headers["Retry-After"]
    eventually(lambda: open_streams(server) == 0)
    with watching(server.http, player.path) as messages:
        assert heads(messages, 1) == [("state", "0")]


def test_an_idle_stream_gets_heartbeats(monkeypatch):
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.01)

    class Idle:
        missed = None

        async def latest(self, id, privates):
            return Latest(0, b"the state")

    async def first_two():
        streams = hub.Streams(Downloads(), limit=1)
        beating = asyncio.create_task(repeat("The heartbeat", streams.beat))
        async with aclosing(streams.follow(Idle(), "any")) as messages:
            first = [await anext(messages), await anext(messages)]
        beating.cancel()
        return first

    assert asyncio.run(first_two()) == [b"the state", b": ping\n\n"]


def test_an_event_source_is_told_to_come_back_when_the_database_is_away(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    player = Player(start_app(url), DICE)
    sql(url, "ALTER TABLE games RENAME TO away")
    assert refusal(player.get("stream")) == (503, "unavailable")
    answer = player.http.get(f"{player.path}/stream", headers={"Accept": "text/event-stream"})
    assert (answer.status_code, answer.text) == (200, "retry: 1000\n\n")
    assert answer.headers["Content-Type"].startswith("text/event-stream")
