"""DEALORDICE_DATABASE_URL points at data that is not ours."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import inspect

from tests.support.commands import call, complaint
from tests.support.databases import connected, sql
from tests.support.playing import DICE, Player

VERSIONS = "CREATE TABLE alembic_version (version_num varchar(32))"
GAMES = "CREATE TABLE games (id text, version integer)"


def contents(url):
    with connected(url) as connection:
        tables = inspect(connection).get_table_names()
    return {table: sql(url, f"SELECT * FROM {table}") for table in tables}


def files(folder):
    """SQLite keeps nothing lasting in -shm, and every reader writes to it."""
    return {
        path.name: (path.stat().st_mode, path.name.endswith("-shm") or path.read_bytes())
        for path in folder.iterdir()
    }


@pytest.mark.parametrize(
    ("statements", "table"),
    [
        ([VERSIONS, "INSERT INTO alembic_version VALUES ('ae1027a6acf')"], "alembic_version"),
        ([VERSIONS, "INSERT INTO alembic_version VALUES ('0001')", GAMES], "alembic_version"),
        ([VERSIONS, "INSERT INTO alembic_version VALUES ('0042'), ('0043')"], "alembic_version"),
        ([VERSIONS], "alembic_version"),
        ([GAMES], "games"),
        (["CREATE TABLE events (name text)"], "events"),
    ],
)
def test_a_table_named_like_ours_is_named_and_left_alone(database_url, statements, table):
    for statement in statements:
        sql(database_url, statement)
    before = contents(database_url)
    for command in (["migrate"], ["export"], ["purge", "--older-than", 0]):
        assert f'another program\'s table "{table}"' in complaint(*command, database_url=database_url)
    assert contents(database_url) == before


@pytest.mark.parametrize("state", ["journal", "wal", "wal, after a crash"])
def test_another_programs_sqlite_file_is_left_as_it_was(tmp_path, state):
    (live := tmp_path / "live").mkdir()
    with closing(sqlite3.connect(live / "notes.db")) as connection:
        connection.execute(f"PRAGMA journal_mode = {'DELETE' if state == 'journal' else 'WAL'}")
        connection.executescript("CREATE TABLE notes (body); INSERT INTO notes VALUES ('milk')")
        folder = shutil.copytree(live, tmp_path / "crashed") if "crash" in state else live
    before = files(folder)
    for command in (["migrate"], ["export"], ["purge", "--older-than", 0], ["backup", folder / "copy.db"]):
        line = complaint(*command, database_url=f"sqlite:///{folder}/notes.db")
        assert "notes.db is another program's database" in line
        assert files(folder) == before


def test_an_empty_file_is_adopted_and_made_private_but_ours_keeps_its_mode(tmp_path):
    (file := tmp_path / "100% of #games.db").touch()
    for chosen, kept in ((0o644, 0o600), (0o640, 0o640)):
        file.chmod(chosen)
        assert call("migrate", database_url=f"sqlite:///{file}").returncode == 0
        assert file.stat().st_mode & 0o777 == kept


def test_unrelated_tables_may_be_added_beside_ours(start_app, database_url):
    call("migrate", database_url=database_url)
    sql(database_url, "CREATE TABLE notes (body text)")
    assert Player(start_app(database_url), DICE).move("quit")["version"] == 1


def test_a_postgres_database_may_hold_unrelated_tables_and_other_schemas(start_app, postgres):
    url = postgres.new_database()
    sql(url, "CREATE TABLE notes AS SELECT 'milk'; CREATE SCHEMA theirs; CREATE TABLE theirs.games (id text)")
    sql(url, "CREATE TABLE theirs.alembic_version AS SELECT '0042' AS version_num")
    assert Player(start_app(url), DICE).move("quit")["version"] == 1
    assert sql(url, "SELECT * FROM notes, theirs.alembic_version") == [("milk", "0042")]
