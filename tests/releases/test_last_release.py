"""A program that follows the last release's docs keeps working: its examples run against today's code."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from tests.support import examples
from tests.support.commands import call
from tests.support.examples import blocks, output_of
from tests.support.playing import demo_deal

pytestmark = pytest.mark.slow

DOCUMENTED_URL = "http://127.0.0.1:8000"


@pytest.fixture
def checkout(last_release):
    return last_release.folder


def test_its_flags_settings_and_exported_names_exist(last_release):
    script = Path(__file__).with_name("interface.py")
    released = set(last_release.python(script).splitlines())
    assert {"dealordice play deal --seed", "setting api_key", "export Situation(remaining)"} <= released
    assert released - set(output_of(sys.executable, script).splitlines()) == set()


@pytest.mark.parametrize("page", ["README.md", "docs/odds.md", "docs/rooms.md", "docs/hosts.md"])
def test_its_curl_sessions_print_what_they_say(checkout, program, sqlite_server, page):
    program("curl")
    session = "\n".join(blocks(checkout / page, "bash")).replace(DOCUMENTED_URL, sqlite_server.url)
    examples.assert_prints_its_comments(session, program("bash"), "-e", "-c")


def test_its_front_end_in_ten_lines_rolls(checkout, program, sqlite_server):
    [script] = blocks(checkout / "docs/front-ends.md", "js")
    script = "import crypto from 'node:crypto';" + script.replace(DOCUMENTED_URL, sqlite_server.url)
    assert "The three numbers rolled" in output_of(program("node"), "--input-type=module", "-e", script)


def test_its_strategies_example_prints_its_table(checkout):
    [script], [table] = (blocks(checkout / "docs/strategies.md", kind) for kind in ("python", "text"))
    assert output_of(sys.executable, "-c", script) == f"{table}mine is worse\n"


def test_its_hosts_simulation_prints_its_figures(checkout):
    command, figures = (blocks(checkout / "docs/hosts.md", kind)[-1] for kind in ("sh", "text"))
    assert call(*shlex.split(command)[1:]).stdout.startswith(figures)


def test_its_commands_play_and_simulate(checkout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("prizes.csv").write_text("Prize,Value\nA bun,1\nA book,10\nA hamper,50\n")
    shown = "".join(blocks(checkout / "docs/commands.md", "sh"))
    commands = re.findall(r"^dealordice ((?:play|simulate) (?!.*URL).+)", shown, re.MULTILINE)
    assert len(commands) == 5
    for command in commands:
        result = call(*shlex.split(command))
        assert (result.returncode, bool(result.stdout)) == (0, True), (command, result.stderr)


def test_its_curl_scripts_play(checkout, program, sqlite_server):
    program("curl")
    program("jq")
    examples.assert_the_curl_scripts_play(checkout, sqlite_server.url)


def test_the_python_client_generated_from_its_document_plays(checkout, sqlite_server, tmp_path):
    examples.assert_both_games_were_played(examples.play_in_python(checkout, sqlite_server.url, tmp_path))


def test_its_typescript_client_plays(checkout, program, sqlite_server, tmp_path):
    output = examples.play_in_typescript(program("npm"), checkout, sqlite_server.url, tmp_path)
    examples.assert_both_games_were_played(output)


def test_its_bot_plays_a_room(checkout, sqlite_server):
    output = output_of(sys.executable, checkout / "examples/bot/room_bot.py", sqlite_server.url)
    assert "every seat, 5 in all" in call("verify", output.splitlines()[0].split()[-1]).stdout


def test_its_example_banker_makes_offers(checkout, serve, tmp_path):
    install = ("install", "--no-index", "--no-build-isolation", "--target", tmp_path / "plugin")
    output_of(sys.executable, "-m", "pip", *install, checkout / "examples/banker")
    player = demo_deal(serve(PYTHONPATH=tmp_path / "plugin").http, banker="stingy")
    assert player.move("offer")["offer"] == 10_010  # the middle prize of those left, and a tip of 10
