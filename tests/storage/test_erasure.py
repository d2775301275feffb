"""What is in SQLite's files: every move once the server is idle, and no name that was erased."""

import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from dealordice.storage import sqlite_file
from tests.support.commands import call
from tests.support.databases import restore, sql
from tests.support.playing import DICE, Player
from tests.support.processes import ROOT, eventually, run_command
from tests.support.rooms import Host, bearer, ok


@pytest.fixture(autouse=True)
def plain_build(monkeypatch):
    """As SQLite is built on Windows."""
    connect = sqlite3.connect

    def without_secure_delete(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_secure_delete)
    monkeypatch.setattr("dealordice.api.services._TIDY_SECONDS", 0.05)
    monkeypatch.setattr("dealordice.storage.sqlite_upkeep._REST_PER_SECOND_OF_WORK", 0)


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path}/games.db"


def names_in(folder, pattern="games.db*"):
    """Another process reads, since closing a file would drop this one's locks on it."""
    files = [str(file) for file in folder.glob(pattern)]
    return set(
        re.findall(
            rb"(?i)(?:gone|kept)\d\d",
            subprocess.run(["cat", *files], capture_output=True, check=False).stdout.lower(),
        )
    )


def leave_stray_copy(url):
    """As a row does when it moves between pages, or as any erased row did in an earlier release."""
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
        connection.executescript("""
            CREATE TABLE stray AS SELECT replace(hex(zeroblob(50000)), '00', 'Gone99');
            DROP TABLE stray;
        """)


def test_a_room_a_seat_and_a_game_leave_no_name(start_app, url, tmp_path):
    http = start_app(url)
    going, staying = Host(http, DICE, title="Gone50"), Host(http, DICE, mode="apart")
    for number in range(30):
        going.join(f"Gone{number:02}").bet(1, 1)
    going.settle()
    staying.join("Kept01")
    staying.join("Gone60").start_game()
    player = Player(http, DICE, player="Gone70")
    leave_stray_copy(url)
    assert len(names_in(tmp_path)) == 35

    ok(going.delete(), 204)
    eventually(lambda: names_in(tmp_path) == {b"kept01", b"gone60", b"gone70"}, 10)
    assert staying.delete("/seats/2").is_success
    eventually(lambda: names_in(tmp_path) == {b"kept01", b"gone70"}, 10)
    ok(http.delete(player.path, headers=bearer(player.token)), 204)
    eventually(lambda: names_in(tmp_path) == {b"kept01"}, 10)


def test_a_file_too_large_to_rewrite_has_its_rows_and_its_log_blanked(start_app, url, tmp_path, monkeypatch):
    monkeypatch.setattr("dealordice.storage.sqlite_upkeep.MAX_REWRITTEN_BYTES", 0)
    host = Host(start_app(url), DICE)
    for number in range(5):
        host.join(f"Gone{number:02}")
    ok(host.delete(), 204)
    eventually(lambda: not names_in(tmp_path), 10)


@pytest.mark.parametrize("command", [("erase", "--name", "Gone01", "--yes"), ("purge", "--older-than", 0)])
def test_a_command_leaves_no_name_in_a_file_too_large_for_the_server(
    start_app, url, tmp_path, monkeypatch, command
):
    monkeypatch.setattr("dealordice.storage.sqlite_upkeep.MAX_REWRITTEN_BYTES", 0)
    host = Host(start_app(url), DICE, mode="apart")
    host.join("Gone01").start_game()
    host.join("Gone02")
    leave_stray_copy(url)
    ok(host.delete("/seats/2"), 204)
    eventually(lambda: names_in(tmp_path) == {b"gone01", b"gone99"}, 10)
    assert call(*command, database_url=url).returncode == 0
    assert not names_in(tmp_path)


@pytest.mark.slow
def test_the_server_finishes_what_a_reader_kept_another_process_from(start_app, url, tmp_path):
    Host(start_app(url), DICE).join("Gone01")
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM seats").fetchall()
        purged = run_command("purge", "--older-than", 0, database_url=url)
        assert (purged.returncode, "1 room" in purged.stdout, "is reading it" in purged.stderr) == (
            1,
            True,
            True,
        )
        assert names_in(tmp_path) == {b"gone01"}
    eventually(lambda: not names_in(tmp_path), 10)


@pytest.mark.slow
def test_a_command_leaves_no_name_while_the_server_is_paused(serve, url, tmp_path):
    server = serve(database_url=url)
    Host(server.http, DICE).join("Gone01")
    eventually(lambda: names_in(tmp_path, "games.db"))
    time.sleep(0.2)  # The upkeep lets go of its lock, and has no more to do.
    with server.frozen():
        assert "1 room" in run_command("purge", "--older-than", 0, database_url=url).stdout
        assert not names_in(tmp_path)


def test_what_an_earlier_release_erased_is_in_no_backup_and_goes_at_the_upgrade(url, tmp_path):
    restore(url, ROOT / "tests/fixtures/databases/0004")
    leave_stray_copy(url)
    sqlite_file.backup(tmp_path / "games.db", tmp_path / "copy.db")
    assert (names_in(tmp_path), names_in(tmp_path, "copy*")) == ({b"gone99"}, set())
    sqlite_file.migrate(tmp_path / "games.db")
    assert not names_in(tmp_path)


@pytest.mark.slow
def test_an_idle_servers_file_is_whole_without_its_log(serve, url, tmp_path):
    Host(serve(database_url=url).http, DICE).join("Kept01")
    eventually(lambda: names_in(tmp_path, "games.db"), 10)
    time.sleep(0.2)
    shutil.copy(tmp_path / "games.db", tmp_path / "copy.db")
    assert sql(f"sqlite:///{tmp_path}/copy.db", "SELECT name FROM seats") == [("Kept01",)]


def test_sqlite_is_given_a_windows_shares_path_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    share = PureWindowsPath(r"\\school\staff\Year 9 #1 100%\games.db")
    with closing(sqlite3.connect(sqlite_file.as_uri(share, "rwc"), uri=True)) as connection:
        connection.execute("CREATE TABLE t (x)")
    assert [file.name for file in tmp_path.iterdir()] == [str(share)]
