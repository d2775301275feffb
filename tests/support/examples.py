"""Runs the examples of a checkout, today's or a release's, against a server."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

DEAL_ENDING = ("Congratulations, you win", "Congratulations on your nerve", "Hard luck")
DICE_ENDING = "Congratulations! You have chosen to quit with"


def output_of(*command, cwd=None):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(command, cwd=cwd, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


def blocks(page, language):
    """The text of each of a Markdown file's code blocks in that language."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def assert_prints_its_comments(block, *interpreter):
    rest, expected = output_of(*interpreter, block), re.findall(r"# (.+)", block)
    assert expected
    for text in expected:
        _, found, rest = rest.partition(text)
        assert found, text


def _copy_of(checkout, example, folder):
    shutil.copytree(checkout / "openapi", folder / "openapi")
    generated = shutil.ignore_patterns("node_modules", "generated", "deal_or_dice_client")
    return shutil.copytree(checkout / "examples" / example, folder / "examples" / example, ignore=generated)


def play_in_typescript(npm, checkout, url, tmp_path):
    folder = _copy_of(checkout, "typescript", tmp_path)
    output_of(npm, "ci", "--no-audit", "--prefer-offline", cwd=folder)
    return output_of(npm, "start", "--", url, cwd=folder)


def play_in_python(checkout, url, tmp_path):
    folder = _copy_of(checkout, "python", tmp_path)
    generate = ("generate", "--path", "../../openapi/openapi.json", "--meta", "none", "--fail-on-warning")
    output_of("openapi-python-client", *generate, "--config", "generator.yaml", cwd=folder)
    return output_of(sys.executable, "play.py", url, cwd=folder)


def assert_both_games_were_played(output):
    assert "Deal or no deal?" in output
    assert any(line.startswith(DEAL_ENDING) for line in output.splitlines())
    assert output.count("The three numbers rolled are") == 3
    assert DICE_ENDING in output


def assert_the_curl_scripts_play(checkout, url):
    assert output_of(checkout / "examples/curl/deal.sh", url).splitlines()[-1].startswith(DEAL_ENDING)
    last_line = output_of(checkout / "examples/curl/dice.sh", url).splitlines()[-1]
    assert last_line.startswith((DICE_ENDING, "I am sorry, but your bank balance is zero"))
