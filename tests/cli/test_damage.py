import csv
import io
import sqlite3
from contextlib import closing

import pytest

from tests.support.commands import call, complaint
from tests.support.databases import sql
from tests.support.in_process import application
from tests.support.playing import DICE, Player


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def url(file):
    return f"sqlite:///{file}"


@pytest.fixture
def ids(url):
    with application(url) as http:
        return [Player(http, DICE, seed="hunter2").move("quit")["id"] for _ in range(3)]


def damage(file, name):
    with closing(sqlite3.connect(file)) as connection:
        [(page, size)] = connection.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", [name]
        )
    with file.open("r+b") as data:
        data.seek((page - 1) * size)
        data.write(b"\xff" * size)


@pytest.mark.usefixtures("ids")
@pytest.mark.parametrize("name", ["games", "events", "sqlite_autoindex_events_1"])
def test_a_damaged_page_fails_a_backup_and_a_purge(file, url, tmp_path, name):
    damage(file, name)
    assert "malformed" in complaint("backup", tmp_path / "copy.db", database_url=url)
    assert list(tmp_path.glob("copy*")) == []

    purged = call("purge", "--older-than", 0, database_url=url)
    assert (purged.returncode, "malformed" in purged.stderr) == (1, True)
    assert "Idempotency-Key" not in purged.stderr


def test_a_purge_that_skips_a_game_says_so_and_fails(url, ids):
    sql(
        url,
        f"CREATE TRIGGER stuck BEFORE DELETE ON games WHEN old.id = '{ids[1]}' "
        "BEGIN SELECT raise(ABORT, 'stuck'); END",
    )
    result = call("purge", "--older-than", 0, database_url=url)
    assert (result.returncode, result.stdout) == (1, "Deleted 2 games.\n")
    assert result.stderr == f"dealordice: The game {ids[1][:8]} was skipped: stuck.\n"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("snapshot = substr(snapshot, 1, 80)", "it is damaged"),
        ("snapshot = replace(snapshot, 'hunter2', 'hunter2' || x'ff')", "it is damaged"),
        ("title = CAST(x'ff' AS TEXT)", "it is damaged"),
        ("kind = 'roulette'", "this release has no game called 'roulette'"),
        ("snapshot_format = 99", "a newer release saved it"),
    ],
)
def test_export_gives_the_other_rows_and_a_warning(url, ids, change, reason):
    sql(url, f"UPDATE games SET {change} WHERE id = '{ids[1]}'")
    result = call("export", database_url=url)
    assert {row["id"] for row in csv.DictReader(io.StringIO(result.stdout))} == {ids[0], ids[2]}
    assert (result.returncode, result.stderr) == (
        0,
        f"dealordice: Game {ids[1]} is left out, because {reason}.\n",
    )
