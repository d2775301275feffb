import pytest

from tests.support.commands import call, complaint
from tests.support.playing import DICE, refusal
from tests.support.processes import COMMAND


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "settings.env"


def databases(folder):
    return [path.name for path in folder.glob("*.db")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("\ufeffDEALORDICE_DATABASE_URL=sqlite:///zoë.db\r\n", "zoë.db"),
        ('# Ours\n\n  export DEALORDICE_DATABASE_URL = "sqlite:///a b.db"  # a comment', "a b.db"),
        ("DEALORDICE_DATABASE_URL='sqlite:///a #1.db'\n", "a #1.db"),
        ("DEALORDICE_DATABASE_URL=sqlite:///pa$$w#rd${HOME}.db # a comment\n", "pa$$w#rd${HOME}.db"),
        ("DEALORDICE_DATABASE_URL=sqlite:///a.db\nDEALORDICE_DATABASE_URL=sqlite:///b.db\n", "b.db"),
        ("", "dealordice.db"),
    ],
)
def test_it_is_read_as_people_save_it(file, text, name):
    file.write_bytes(text.encode())
    assert call("migrate", "--env-file", file).returncode == 0
    assert databases(file.parent) == [name]


@pytest.mark.parametrize("name", ["DEALORDICE_DATABASE_URL", "dealordice_database_url"])
def test_the_environment_wins(file, name):
    file.write_text(f"{name}=sqlite:///file.db")
    call("migrate", "--env-file", file, database_url="sqlite:///environment.db")
    assert databases(file.parent) == ["environment.db"]


def test_each_command_on_the_database_takes_it(file):
    file.write_text("DEALORDICE_DATABASE_URL=sqlite:///ours.db")
    for command in (["migrate"], ["export"], ["purge", "--older-than", 1], ["backup", "copy.db"]):
        assert call(*command, "--env-file", file).returncode == 0
    assert sorted(databases(file.parent)) == ["copy.db", "ours.db"]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (None, "settings.env could not be read: No such file"),
        (b"A=1\r\n\r\nDEALORDICE_API_KEY='hunter2\r\n", "Line 3 of"),
        (b"DEALORDICE_API_KEY: hunter2", "Line 1 of"),
        (b"DEALORDICE_API_KEY:hunter2", "Line 1 of"),
        ("DEALORDICE_API_KEY=hunter2".encode("utf-16"), "Save it as UTF-8"),
        ("DEALORDICE_API_KEY=hunter2".encode("utf-16-le"), "in UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_whole_is_an_error(file, content, says):
    if content is not None:
        file.write_bytes(content)
    line = complaint("migrate", "--env-file", file)
    assert (says in line, "hunter2" in line, databases(file.parent)) == (True, False, []), line


@pytest.mark.slow
def test_a_servers_workers_and_both_games_take_their_key_from_it(serve, file):
    file.write_text("DEALORDICE_API_KEY=pa$$w#rd\n")
    server = serve(command=(*COMMAND, "serve", "--env-file", file), workers=2)
    assert refusal(server.http.post(f"{DICE}/games")) == (401, "api_key_required")
    assert server.http.post(f"{DICE}/games", headers={"X-API-Key": "pa$$w#rd"}).status_code == 201
    for game in ("deal", "dice"):
        assert "Give it with --api-key" in complaint("play", game, "--url", server.url)
        assert call("play", game, "--url", server.url, "--env-file", file).returncode == 0


def test_a_misspelt_setting_is_an_error_and_one_without_its_prefix_a_warning(file):
    file.write_text("DEALORDICE_DATABSE_URL=sqlite:///typo.db")
    assert "DEALORDICE_DATABSE_URL in" in complaint("purge", "--older-than", 0, "--env-file", file)
    file.write_text(f"API_KEY=secret\nDEALORDICE_DATABASE_URL=sqlite:///{file.parent}/games.db")
    assert "The setting is DEALORDICE_API_KEY." in call("migrate", "--env-file", file).stderr
