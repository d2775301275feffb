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


@pytest.mark.slow
def test_the_curl_scripts_play(program, sqlite_server):
    program("curl")
    program("jq")
    examples.assert_the_curl_scripts_play(ROOT, sqlite_server.url)
    quiz = examples.output_of(ROOT / "examples/curl/quiz.sh", sqlite_server.url)
    assert "You got 2 of 2 right" in quiz.splitlines()[-1]


@pytest.mark.slow
def test_the_example_bot_ends_with_the_podium_of_a_room_that_verifies(sqlite_server):
    first, *podium = output_of(
        sys.executable, ROOT / "examples/bot/room_bot.py", sqlite_server.url
    ).splitlines()
    url = first.split()[-1]
    rows = sqlite_server.http.get(f"{url}/standings").json()["items"]
    assert [row["took_part"] for row in rows] == [True] * 5
    best = sorted({(row["rank"], row["score"]) for row in rows if row["rank"] <= 3})
    assert podium == [
        f"{place}. {', '.join(row['name'] for row in rows if row['score'] == score)}: {score:,.2f}"
        for place, score in best
    ]
    assert "every seat, 5 in all" in call("verify", url).stdout
