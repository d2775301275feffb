"""What a person meets before a command gets going."""

import os
import subprocess
import sys

import pytest

from dealordice.storage import sqlite_file
from tests.support.processes import COMMAND, environment

INTERRUPTED_IMPORT = """
import signal, sys

def interrupt(event, about):
    if event == "import" and about[0] in ("numpy", "pydantic", "typer"):
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(interrupt)
signal.signal(signal.SIGINT, signal.default_int_handler)
from dealordice.__main__ import main
main()
"""


def test_ctrl_c_during_the_imports_ends_quietly():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED_IMPORT], capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@pytest.mark.slow
@pytest.mark.parametrize("has_database", [False, True])
def test_a_read_only_folder_is_named_with_what_to_do(tmp_path, program, has_database):
    if has_database:
        sqlite_file.migrate(tmp_path / "games.db")
    tmp_path.chmod(0o555)
    # Root may write anywhere, unless it gives that up.
    prefix = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run(
        [*prefix, *COMMAND, "serve", "--port", "0"],
        cwd=tmp_path,
        env=environment(database_url="sqlite:///games.db"),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    said = " ".join(done.stderr.split())
    assert "its folder is read-only. Start from another folder" in said
    assert ("copy the database" in said) == has_database


def test_a_full_temporary_folder_is_one_line(program):
    command = [program("prlimit"), "--fsize=0", *COMMAND, "play", "dice"]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=False)
    assert (done.returncode, "temporary" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
