"""The examples, with clients generated here from the saved OpenAPI document."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import call
from tests.support.processes import ROOT

DEAL_ENDING = ("Congratulations, you win", "Congratulations on your nerve", "Hard luck")
DICE_ENDING = "Congratulations! You have chosen to quit with"


def output_of(*command, cwd=None):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(command, cwd=cwd, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def copy_of(example, tmp_path):
    shutil.copytree(ROOT / "openapi", tmp_path / "openapi")
    generated = shutil.ignore_patterns("node_modules", "generated", "deal_or_dice_client")
    return shutil.copytree(ROOT / "examples" / example, tmp_path / "examples" / example, ignore=generated)


def assert_both_games_and_a_room_were_played(output):
    assert "Deal or no deal?" in output
    assert any(line.startswith(DEAL_ENDING) for line in output.splitlines())
    assert output.count("The three numbers rolled are") == 3
    assert DICE_ENDING in output
    assert len(re.findall(r"^Rank [12]: \w+, with \d", output, re.MULTILINE)) == 2


@pytest.mark.slow
def test_the_typescript_client_compiles_strictly_and_plays(program, sqlite_server, tmp_path):
    npm, folder = program("npm"), copy_of("typescript", tmp_path)
    output_of(npm, "ci", "--no-audit", "--prefer-offline", cwd=folder)
    assert_both_games_and_a_room_were_played(output_of(npm, "start", "--", sqlite_server.url, cwd=folder))


@pytest.mark.slow
def test_the_python_client_is_generated_without_warnings_and_plays(sqlite_server, tmp_path):
    folder = copy_of("python", tmp_path)
    generate = ("generate", "--path", "../../openapi/openapi.json", "--meta", "none", "--fail-on-warning")
    output_of("openapi-python-client", *generate, "--config", "generator.yaml", cwd=folder)
    assert_both_games_and_a_room_were_played(
        output_of(sys.executable, "play.py", sqlite_server.url, cwd=folder)
    )


def test_the_curl_scripts_play(program, sqlite_server):
    program("curl")
    program("jq")
    assert (
        output_of(ROOT / "examples/curl/deal.sh", sqlite_server.url).splitlines()[-1].startswith(DEAL_ENDING)
    )
    last_line = output_of(ROOT / "examples/curl/dice.sh", sqlite_server.url).splitlines()[-1]
    assert last_line.startswith((DICE_ENDING, "I am sorry, but your bank balance is zero"))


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
