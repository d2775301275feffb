import json
import os
import pty
import subprocess

import pytest

from tests.support.commands import call, complaint
from tests.support.playing import DEAL, Player
from tests.support.processes import COMMAND, environment

REVERSED = "Mug\u202e001$"
SPELLED_OUT = "Mug\\u202e001$"


def test_a_label_cannot_reorder_the_board_or_a_sentence(tmp_path):
    prizes = [{"amount": amount, "label": REVERSED} for amount in (1, 2, 3)]
    (board := tmp_path / "board.json").write_text(json.dumps({"prizes": prizes}))
    output = call("play", "deal", "--board", board, typed="1\n2\nn\n").stdout
    assert "\u202e" not in output
    assert f"had {SPELLED_OUT}" in output


def test_a_heading_or_a_row_cannot_send_an_escape_code(tmp_path):
    rest = "Radio,40\n" * 20  # A short file with a control character is taken for a binary one.
    (board := tmp_path / "board.csv").write_text(f"Prize\x1b[2J,Value\nKite,5\nMug,8\n{rest}")
    assert "Prize\\x1b[2J | Value" in call("simulate", "--board", board, "--games", 2).stderr
    board.write_text(f"Kite,5\nMug\x1b[2J,8\n{rest}")
    assert "line 2 (Mug\\x1b[2J | 8)" in complaint("simulate", "--board", board)


def test_what_verify_quotes_stays_on_its_line(tmp_path):
    [line] = call("verify", tmp_path / "a\x1b[2K\nVerified").stdout.splitlines()
    assert "a\\x1b[2K\\nVerified" in line


@pytest.mark.slow
def test_export_spells_a_title_out_on_a_screen_and_keeps_it_in_a_file(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    assert Player(start_app(url), DEAL, title=REVERSED).game["title"] == REVERSED
    assert REVERSED in call("export", database_url=url).stdout
    screen, terminal = pty.openpty()
    subprocess.run([*COMMAND, "export"], stdout=terminal, env=environment(database_url=url), check=True)
    os.close(terminal)
    shown = b""
    while shown.count(b"\n") < 2:
        shown += os.read(screen, 4096)
    os.close(screen)
    assert SPELLED_OUT in shown.decode()


def test_the_text_board_spells_out_what_would_reorder_a_terminal(http):
    board = Player(http, DEAL, prizes=[1, 2, {"amount": 3, "label": REVERSED}]).get("board").text
    assert SPELLED_OUT in board
    assert REVERSED not in board
