"""Runs `dealordice` in the test's own process, which takes a hundredth of the time of starting one."""

import os
import subprocess
from unittest import mock

from typer.testing import CliRunner

from dealordice.cli import app
from tests.support.processes import environment


def call(*arguments, typed="", **settings):
    """As `run_command`. The environment is put back afterwards."""
    with mock.patch.dict(os.environ, environment(**settings), clear=True):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)
    return subprocess.CompletedProcess(
        arguments, result.exit_code, result.stdout_bytes.decode(), result.stderr
    )


def complaint(*arguments, **options):
    """The one line with which a command fails."""
    result = call(*arguments, **options)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line
