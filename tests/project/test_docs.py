"""Runs what the docs tell people to run. Comments in bash and python blocks are expected output."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.support.playing import DEAL, Player
from tests.support.processes import ROOT, run_command

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def output_of(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def assert_prints_its_comments(block, *interpreter):
    rest, expected = output_of(*interpreter, block), re.findall(r"# (.+)", block)
    assert expected
    for text in expected:
        _, found, rest = rest.partition(text)
        assert found, text


@pytest.mark.parametrize("page", ["README.md", "docs/odds.md", "docs/rooms.md", "docs/hosts.md"])
def test_the_curl_sessions(program, sqlite_server, page):
    program("curl")
    session = "\n".join(blocks(page, "bash")).replace("http://127.0.0.1:8000", sqlite_server.url)
    assert_prints_its_comments(session, program("bash"), "-e", "-c")


def test_the_dice_worked_out_by_hand():
    assert_prints_its_comments(*blocks("docs/fairness.md", "python"), sys.executable, "-c")


def test_the_strategies_example_prints_its_table():
    [script], [table] = blocks("docs/strategies.md", "python"), blocks("docs/strategies.md", "text")
    assert output_of(sys.executable, "-c", script) == f"{table}mine is worse\n"


def test_the_front_end_in_ten_lines(program, sqlite_server):
    [script] = blocks("docs/front-ends.md", "js")
    script = "import crypto from 'node:crypto';" + script.replace("http://127.0.0.1:8000", sqlite_server.url)
    assert output_of(program("node"), "--input-type=module", "-e", script).startswith(
        "The three numbers rolled"
    )


def test_the_hosts_simulation():
    arguments = shlex.split(blocks("docs/hosts.md", "sh")[-1])[1:]
    assert run_command(*arguments).stdout.startswith(blocks("docs/hosts.md", "text")[-1])


@pytest.mark.slow
def test_the_one_command_installs_and_serves(launch):
    server = launch(command=[ROOT / "scripts/serve"]).wait_until_ready(seconds=600)
    assert Player(server.http, DEAL).finish()["phase"] == "finished"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
