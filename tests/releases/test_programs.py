"""A program written against a release keeps working."""

import json
import sys
from pathlib import Path

import pytest

from tests.support import examples
from tests.support.breaking import breaking_changes
from tests.support.commands import call
from tests.support.playing import demo_deal
from tests.support.releases import RELEASES

pytestmark = pytest.mark.slow


def test_the_api_is_compatible_with_its_document(release, http):
    released = json.loads((release.folder / "openapi/openapi.json").read_bytes())
    assert breaking_changes(released, http.get("/openapi.json").json()) == []


def test_its_flags_settings_and_exported_names_exist(release):
    script = Path(__file__).with_name("interface.py")
    released = set(release.python(script).splitlines())
    assert {"dealordice play deal --seed", "setting api_key", "export Situation(remaining)"} <= released
    assert released - set(examples.output_of(sys.executable, script).splitlines()) == set()


def test_its_curl_scripts_play(release, program, sqlite_server):
    program("curl")
    program("jq")
    examples.assert_the_curl_scripts_play(release.folder, sqlite_server.url)


def test_the_python_client_generated_from_its_document_plays(release, sqlite_server, tmp_path):
    examples.assert_both_games_were_played(
        examples.play_in_python(release.folder, sqlite_server.url, tmp_path)
    )


def test_its_typescript_client_plays(release, program, sqlite_server, tmp_path):
    output = examples.play_in_typescript(program("npm"), release.folder, sqlite_server.url, tmp_path)
    examples.assert_both_games_were_played(output)


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True)  # The first had no rooms.
def test_its_bot_plays_a_room(release, sqlite_server):
    first_line = release.python("examples/bot/room_bot.py", sqlite_server.url).splitlines()[0]
    assert "every seat, 5 in all" in call("verify", first_line.split()[-1]).stdout


def test_its_terminal_client_plays_and_checks_the_draws(release, sqlite_server):
    def play(game, typed):
        arguments = ("play", game, "--seed", "demo", "--url", sqlite_server.url)
        output = release.python("-m", "dealordice", *arguments, typed=typed)
        assert "The draws match the commitment" in output
        return output

    # With no client seed, "demo" puts 10,000, 25,000 and 500 in cases 1, 5 and 8, of 1,886,601 in all.
    assert "Congratulations, you win $264,443" in play("deal", "7\n1 8 5\nodds\ndeal\n")
    assert examples.DICE_ENDING in play("dice", "1\n3\n0\n")


def test_its_example_banker_makes_offers(release, serve, tmp_path):
    install = ("install", "--no-index", "--no-build-isolation", "--target", tmp_path / "plugin")
    examples.output_of(sys.executable, "-m", "pip", *install, release.folder / "examples/banker")
    player = demo_deal(serve(PYTHONPATH=tmp_path / "plugin").http, banker="stingy")
    assert player.move("offer")["offer"] == 10_010  # the middle prize of those left, and a tip of 10
