"""Workbooks take turns, hold up nothing else, and leave no file behind."""

import asyncio
import errno
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from dealordice.api.workbooks.file import Cell, Line, WorkbookFile
from dealordice.errors import Unavailable
from dealordice.solver_queue import scratch
from dealordice.solver_queue.workbooks import WorkbookQueue
from tests.deal.test_review import played
from tests.support.playing import DEAL, DICE, Player, demo_deal, refusal
from tests.support.processes import environment, eventually
from tests.support.rooms import Host
from tests.support.sockets import raw_get


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where temporary files go."""
    (path := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(path))
    return path


def test_a_workbook_being_written_holds_up_no_move_advice_or_qr_code(http, folder, monkeypatch):
    player, go_on, finish = demo_deal(http), threading.Event(), WorkbookFile.finish
    monkeypatch.setattr(WorkbookFile, "finish", lambda file: go_on.wait(60) and finish(file))
    monkeypatch.setattr("dealordice.solver_queue.workbooks.MAX_HELD_PER_ADDRESS", 1)
    with ThreadPoolExecutor(1) as pool:
        workbook = pool.submit(player.get, "transcript.xlsx")
        try:
            eventually(lambda: any(folder.iterdir()))
            player.move("offer")
            assert player.read("analysis")["advice"]
            assert http.post("/v1/qr-codes", json={"text": "1"}).status_code == 200
            assert refusal(player.get("transcript.xlsx")) == (503, "unavailable")
            assert not workbook.done()
        finally:
            go_on.set()
    assert workbook.result().status_code == 200
    eventually(lambda: not any(folder.iterdir()))


def test_a_full_disk_is_a_refusal_and_leaves_no_file(http, folder, monkeypatch):
    def full(*_):
        assert any(folder.iterdir())
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("xlsxwriter.worksheet.Worksheet._write_optimized_sheet_data", full)
    assert refusal(Player(http, DICE).get("transcript.xlsx")) == (503, "unavailable")
    eventually(lambda: not any(folder.iterdir()))


def test_a_hundred_are_held_and_forty_for_one_address():
    queue, discarded = WorkbookQueue(), []
    with ExitStack() as stack:

        def hold(address):
            stack.enter_context(queue.holding(address, lambda: discarded.append(address)))

        for address in "a" * 40 + "b" * 40:
            hold(address)
        with pytest.raises(Unavailable, match="Your address has 40"):
            hold("a")
        for address in "c" * 20:
            hold(address)
        with pytest.raises(Unavailable, match="100 workbooks"):
            hold("d")
    with queue.holding("a", list):
        queue.close()
    assert len(discarded) == 100


def test_six_are_built_at_once_and_an_address_waits_behind_its_own():
    queue, started, go_on = WorkbookQueue(), [], asyncio.Event()

    async def build(address):
        with queue.holding(address, list):
            async with queue.building(address):
                started.append(address)
                await go_on.wait()

    async def crowd():
        building = asyncio.gather(*map(build, "aaaaabbbcde"))
        await asyncio.sleep(0)
        assert "".join(started) == "aabbcd"
        go_on.set()
        await building

    asyncio.run(crowd())
    queue.close()
    assert "".join(started).startswith("aabbcde")
    assert len(started) == 11


@pytest.mark.slow
def test_a_reader_that_leaves_while_it_is_being_built_leaves_no_file(serve, tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    server = serve(TMPDIR=folder)
    host = Host(server.http, DEAL, mode="apart", format="us")
    for number in range(200):  # With so many rows, some are on disk before the first review.
        seat = host.join(f"Table {number}")
        if number < 8:
            played(seat.start_game(), deal_in_round=1)
    host.move("close")

    with raw_get(
        server, f"{host.path}/results.xlsx?decisions=true", f"Authorization: Bearer {host.token}\r\n"
    ):
        eventually(lambda: any(folder.iterdir()))
    eventually(lambda: not any(folder.iterdir()))


def test_a_start_removes_the_folder_of_a_killed_server_but_not_one_in_use(folder, start_app):
    killed = """
import os
from dealordice.api.workbooks.file import Cell, Line, WorkbookFile
(file := WorkbookFile()).write([Line("Standings", "USD", [Cell("name", "Red")])] * 1000)
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", killed], env=environment(TMPDIR=folder), check=True)
    [abandoned] = folder.iterdir()
    (in_use := WorkbookFile()).write([Line("Standings", "USD", [Cell("name", "Blue")])])
    start_app()
    eventually(lambda: not abandoned.exists(), 10)
    scratch.remove_abandoned()
    assert in_use.finish().read(2) == b"PK"
    in_use.discard()


def test_a_disk_that_fills_at_any_stage_prints_no_traceback(folder):
    filling = """
import os, resource
from dealordice.api.workbooks.file import Cell, Line, WorkbookFile
for size in range(0, 12_000, 500):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    file = WorkbookFile()
    try:
        file.write([Line(sheet, "USD", [Cell("name", "Red")]) for sheet in "ABCDEFGH"])
        print(file.finish().read(2).decode())
    except OSError:
        print("full")
    file.discard()
"""
    done = subprocess.run(
        [sys.executable, "-c", filling], env=environment(TMPDIR=folder), capture_output=True, check=False
    )
    assert (set(done.stdout.split()), done.stderr, list(folder.iterdir())) == ({b"full", b"PK"}, b"", [])
