"""A log that nobody reads, as when a terminal is paused, holds up nothing."""

import json
import os
import re
import subprocess
import sys
import termios
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.playing import DICE, Player
from tests.support.processes import COMMAND, Server, eventually

PROBE = (sys.executable, Path(__file__).with_name("probe_server.py"))


@contextmanager
def serving(folder, command=PROBE, workers=1, **streams):
    with Server(folder, command=command, workers=workers) as server, server.launch(**streams).process:
        try:
            yield server.wait_until_ready()
        finally:
            server.kill()


def dropped(server):
    return float(
        re.search(r"^dealordice_dropped_log_lines_total (.+)", server.http.get("/metrics").text, re.M)[1]
    )


def flood(server, stream):
    """6 MB, which is more than the pipe and the queue hold."""
    server.http.get("/probe/write_lines", params={"to": stream, "lines": 6000}).raise_for_status()


def assert_plays(server):
    assert Player(server.http, DICE).move("bets", amount=1, number=1)["version"] == 1


def test_moves_go_on_while_standard_error_is_blocked_and_each_line_is_written_or_counted(tmp_path):
    with serving(tmp_path, stderr=subprocess.PIPE) as server:
        assert dropped(server) == 0
        flood(server, "stderr")
        assert_plays(server)
        lost = int(dropped(server))
        assert 1000 < lost < 2000
        for _ in range(6000 - lost):
            assert server.process.stderr.readline() == b"x" * 999 + b"\n"
        eventually(lambda: f'"{lost} lines were dropped while <stderr> was blocked."' in server.log())
        assert server.stop() == 0
        assert server.process.stderr.read() == b""


@pytest.mark.slow
def test_a_log_that_flows_again_says_what_it_lost_and_goes_on(tmp_path):
    with serving(tmp_path, stdout=subprocess.PIPE) as server:
        flood(server, "stdout")
        assert_plays(server)
        lines = (json.loads(line) for line in server.process.stdout if line.startswith(b"{"))
        notice = next(line["event"] for line in lines if line["level"] == "error")
        assert notice == f"{dropped(server):.0f} lines were dropped while <stdout> was blocked."
        server.http.get("/healthz", headers={"X-Request-Id": "afterwards"})
        assert next(line for line in lines if line.get("request_id") == "afterwards")["status"] == 200


@pytest.mark.slow
def test_it_plays_and_stops_while_its_terminal_is_paused(tmp_path):
    screen, terminal = os.openpty()
    try:
        termios.tcflow(terminal, termios.TCOOFF)  # What Ctrl-S does.
        with serving(tmp_path, stdout=terminal, stderr=terminal) as server:
            flood(server, "stderr")
            assert_plays(server)
            assert server.stop() == 0
    finally:
        os.close(screen)
        os.close(terminal)


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/dev/full", None], ids=["no room", "no reader"])
def test_lines_that_cannot_be_written_are_counted(tmp_path, path):
    if path is None:
        reader, path = os.pipe()
        os.close(reader)
    with open(path, "wb") as log, serving(tmp_path, stdout=log) as server:  # noqa: PTH123
        assert_plays(server)
        eventually(lambda: dropped(server) >= 3)
        assert server.stop() == 0


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_last_lines_are_written_before_it_exits(tmp_path, workers):
    with serving(tmp_path, (*COMMAND, "serve"), workers, stdout=subprocess.PIPE) as server:
        events = (json.loads(line)["event"] for line in server.process.stdout)
        for _ in range(workers):
            next(event for event in events if event == "Application startup complete.")
        assert server.stop() == 0
        assert sum(event.startswith("Finished server process") for event in events) == workers
