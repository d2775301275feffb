"""`rooms` and `erase`, and which database a command works on."""

import pytest

from tests.support.commands import call, complaint
from tests.support.playing import DEAL, DICE, Player
from tests.support.rooms import Host


@pytest.fixture
def school(start_app, database_url):
    """Zoë has a seat in both rooms, and the lone game."""
    http = start_app(database_url)
    maths, homework = Host(http, DICE, title="Maths", teams=["A", "B"]), Host(http, DEAL, mode="apart")
    maths.join("Zoë B").bet(1, 1)
    maths.join("Zoë")
    maths.settle()
    maths.move("close")
    Player(http, DICE, player="Zoë")
    return maths, homework, homework.join("ZOË B").start_game(), Player(http, DICE, player="zoëb")


def test_rooms_lists_them_or_those_with_a_name(school, database_url):
    maths, homework, *_ = school
    heading, *lines = call("rooms", database_url=database_url).stdout.splitlines()
    assert heading.split() == ["id", "created", "game", "mode", "state", "seats", "title"]
    assert [[line.split()[0], *line.split()[3:]] for line in lines] == [
        [homework.room["id"], "deal-or-no-deal", "apart", "open", "1"],
        [maths.room["id"], "chuck-a-luck", "together", "finished", "2", "Maths"],
    ]
    assert call("rooms", "--name", "zoë", database_url=database_url).stdout.splitlines()[1:] == lines[1:]
    assert (
        call("rooms", "--name", "Z", database_url=database_url).stderr == "No room has a seat of that name.\n"
    )


def test_erase_asks_and_then_takes_that_name_alone(school, database_url):
    maths, homework, own_game, lone_game = school
    for typed in ("", "\n", "n\n"):
        asked = call("erase", "--name", "Zoë B", typed=typed, database_url=database_url)
        assert asked.returncode == 1
        assert f"Zoë B: seat 1 in room {maths.room['id']}" in asked.stdout
        assert (maths.read()["seats"], lone_game.get().status_code) == (2, 200)

    done = call("erase", "--name", "Zoë B", typed="y\n", database_url=database_url)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Erased 2 seats and 1 lone game.")
    assert (maths.standings("name"), homework.standings("name")) == ([("Zoë",)], [])
    assert (own_game.get().status_code, lone_game.get().status_code) == (404, 404)
    assert len(call("export", database_url=database_url).stdout.splitlines()) == 2
    again = call("erase", "--name", "Zoë B", database_url=database_url)
    assert (again.returncode, again.stdout) == (0, "No seat or lone game has that name.\n")


def test_erase_can_keep_to_one_room(school, database_url):
    maths, homework, _, lone_game = school
    erase = ("erase", "--yes", "--name", "Zoë B", "--room")
    assert "No room has that id" in complaint(*erase, maths.room["code"], database_url=database_url)
    assert "empty" in complaint("erase", "--yes", "--name", " ", database_url=database_url)
    assert call(*erase, maths.room["id"], database_url=database_url).returncode == 0
    assert (maths.read()["seats"], homework.read()["seats"], lone_game.get().status_code) == (1, 1, 200)


def test_a_command_uses_this_folders_file_or_else_hosts_and_says_which(start_app, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "There is no database" in complaint("rooms", XDG_DATA_HOME=tmp_path)
    (tmp_path / "dealordice").mkdir()
    for title, file in (("Usual", "dealordice/dealordice.db"), ("Here", "dealordice.db")):
        Host(start_app(f"sqlite:///{file}"), DICE, title=title)
        for command in (["migrate"], ["backup", title], ["purge", "--older-than", 9], ["rooms"]):
            result = call(*command, XDG_DATA_HOME=tmp_path)
            assert (result.returncode, result.stderr) == (0, f"Using {tmp_path / file}\n")
        assert result.stdout.endswith(f"{title}\n")
