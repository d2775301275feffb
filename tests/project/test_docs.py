"""Runs what the docs tell people to run. Comments in bash and python blocks are expected output."""

import re
import shlex
import sys

import pytest

from tests.support.examples import assert_prints_its_comments, blocks, output_of
from tests.support.playing import DEAL, Player
from tests.support.processes import ROOT, run_command

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "bash")], ids=lambda page: page.name)
def test_the_curl_sessions(program, sqlite_server, page):
    program("curl")
    session = "\n".join(blocks(page, "bash")).replace("http://127.0.0.1:8000", sqlite_server.url)
    assert_prints_its_comments(session, program("bash"), "-e", "-c")


def test_the_dice_worked_out_by_hand():
    assert_prints_its_comments(*blocks(ROOT / "docs/fairness.md", "python"), sys.executable, "-c")


def test_the_strategies_example_prints_its_table():
    [script], [table] = (
        blocks(ROOT / "docs/strategies.md", "python"),
        blocks(ROOT / "docs/strategies.md", "text"),
    )
    assert output_of(sys.executable, "-c", script) == f"{table}mine is worse\n"


def test_the_front_end_in_ten_lines(program, sqlite_server):
    [script] = blocks(ROOT / "docs/front-ends.md", "js")
    script = "import crypto from 'node:crypto';" + script.replace("http://127.0.0.1:8000", sqlite_server.url)
    assert output_of(program("node"), "--input-type=module", "-e", script).startswith(
        "The three numbers rolled"
    )


@pytest.mark.slow
def test_the_hosts_simulation():
    arguments = shlex.split(blocks(ROOT / "docs/hosts.md", "sh")[-1])[1:]
    assert run_command(*arguments).stdout.startswith(blocks(ROOT / "docs/hosts.md", "text")[-1])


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
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
