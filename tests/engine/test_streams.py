import asyncio
import resource
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing, suppress

import httpx
import pytest

from dealordice.streams import hub
from dealordice.streams.downloads import Downloads
from dealordice.streams.feed import Latest
from tests.support.playing import DICE, Player, demo_deal, pointers, refusal, watching
from tests.support.processes import eventually, free_port


@pytest.fixture
def http(server):
    return server.http


def heads(messages, count):
    return [next(messages)[:2] for _ in range(count)]


def raw_viewer(server, path, receive_buffer=None):
    viewer = socket.socket()
    if receive_buffer:
        viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    viewer.settimeout(60)
    viewer.connect(("127.0.0.1", server.port))
    viewer.sendall(f"GET {path}/stream HTTP/1.1\r\nHost: test\r\n\r\n".encode())
    return viewer


def read_until(viewer, marker):
    data = b""
    while marker not in data:
        data += viewer.recv(65_536) or pytest.fail(f"The stream ended before {marker}.")
    return data


def open_streams(server):
    [line] = [
        line
        for line in server.http.get("/metrics").text.splitlines()
        if line.startswith("dealordice_open_streams")
    ]
    return float(line.split()[1])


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


def test_with_1000_viewers_moves_go_on_and_sigterm_still_ends_the_process(serve, database_url):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    server = serve(database_url=database_url)
    player = Player(server.http, DICE)
    with ExitStack() as stack:
        viewers = [stack.enter_context(raw_viewer(server, player.path)) for _ in range(1000)]
        for viewer in viewers:
            read_until(viewer, b"id: 0\n")
        player.move("bets", amount=1, number=1)
        assert all(b"event: move" in read_until(viewer, b"how much") for viewer in viewers)

        assert server.stop() == 0
        for viewer in viewers:
            read_until(viewer, b"0\r\n\r\n")  # a proper end, not a cut
    assert '"level":"error"' not in server.log()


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
        async def latest(self, id):
            return Latest(0, b"the state")

        async def missed(self, id, after, until):
            for version in range(after, until):
                yield b"move %d" % version

    async def first_two():
        streams = hub.Streams(Downloads(), limit=1)
        beating = asyncio.create_task(streams.beat_forever())
        async with aclosing(streams.follow(Idle(), "any")) as messages:
            first = [await anext(messages), await anext(messages)]
        beating.cancel()
        return first

    assert asyncio.run(first_two()) == [b"the state", b": ping\n\n"]


def test_events_pass_through_nginx_as_it_comes(program, sqlite_server, tmp_path):
    port = free_port()
    folders = "".join(
        f"{kind}_temp_path {tmp_path}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {tmp_path}/pid; events {{}}
        http {{ access_log off; {folders}
            server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {sqlite_server.url}; }} }} }}
    """)
    command = [program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", tmp_path / "nginx.conf"]
    with (
        subprocess.Popen(command) as nginx,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=10) as http,
    ):

        def is_up():
            with suppress(httpx.TransportError):
                return http.get("/healthz").is_success

        try:
            eventually(is_up)
            player = Player(http, DICE)
            with watching(http, player.path) as messages:
                assert heads(messages, 1) == [("state", "0")]
                player.move("bets", amount=1, number=1)
                assert heads(messages, 2) == [("move", "1"), ("state", "1")]
        finally:
            nginx.terminate()
