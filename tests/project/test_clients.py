"""The examples, with clients generated here from the saved OpenAPI document."""

import re
import sys

import pytest

from tests.support import examples
from tests.support.commands import call
from tests.support.examples import output_of
from tests.support.processes import ROOT


def assert_both_games_and_a_room_were_played(output):
    examples.assert_both_games_were_played(output)
    assert len(re.findall(r"^Rank [12]: \w+, with \d", output, re.MULTILINE)) == 2


@pytest.mark.slow
def test_the_typescript_client_compiles_strictly_and_plays(program, sqlite_server, tmp_path):
    output = examples.play_in_typescript(program("npm"), ROOT, sqlite_server.url, tmp_path)
    assert_both_games_and_a_room_were_played(output)


@pytest.mark.slow
def test_the_python_client_is_generated_without_warnings_and_plays(sqlite_server, tmp_path):
    assert_both_games_and_a_room_were_played(examples.play_in_python(ROOT, sqlite_server.url, tmp_path))


def test_the_curl_scripts_play(program, sqlite_server):
    program("curl")
    program("jq")
    examples.assert_the_curl_scripts_play(ROOT, sqlite_server.url)


def test_the_example_bot_plays_a_room_that_verifies(sqlite_server):
    first, *lines = output_of(
        sys.executable, ROOT / "examples/bot/room_bot.py", sqlite_server.url
    ).splitlines()
    assert sorted(line.split()[1] for line in lines[-5:]) == [
        "Bold",
        "Careful",
        "Reckless",
        "Steady",
        "Timid",
    ]
    assert "every seat, 5 in all" in call("verify", first.split()[-1]).stdout
