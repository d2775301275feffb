"""Closing the terminal."""

import os
import signal
import time

import psutil
import pytest

from dealordice.server import shutdown
from tests.support.databases import sql
from tests.support.playing import DICE
from tests.support.processes import COMMAND
from tests.support.rooms import Host


def hang_up(server):
    """As a shell does, to the whole job."""
    parent = psutil.Process(server.process.pid)
    for process in [parent, *parent.children()]:
        os.kill(process.pid, signal.SIGHUP)


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_a_hang_up_is_a_clean_stop_that_leaves_the_file_whole(serve, tmp_path, workers):
    server = serve(workers=workers, command=("env", "--default-signal=HUP", *COMMAND, "serve"))
    Host(server.http, DICE).join("Red")
    hang_up(server)
    assert server.process.wait(30) == 0
    assert "Traceback" not in server.log()
    copy = tmp_path / "copy.db"
    copy.write_bytes((tmp_path / "dealordice.db").read_bytes())
    assert sql(f"sqlite:///{copy}", "SELECT name FROM seats") == [("Red",)]


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_under_nohup_it_serves_on(serve, workers):
    server = serve(workers=workers, command=("nohup", *COMMAND, "serve"))
    children = psutil.Process(server.process.pid).children
    before = children()
    hang_up(server)
    time.sleep(1)
    assert (server.http.get("/readyz").status_code, children()) == (200, before)


def test_closing_a_windows_console_stops_it_and_waits_but_ctrl_c_is_passed_on(monkeypatch):
    done = []
    monkeypatch.setattr(shutdown.signal, "raise_signal", done.append)
    monkeypatch.setattr(shutdown, "time", type("Time", (), {"sleep": lambda _: done.append("wait")}))
    assert (shutdown.on_console_event(0), done) == (False, [])
    shutdown.on_console_event(2)
    assert done == [signal.SIGTERM, "wait"]
