"""The --env-file option. It fills the environment, which a server's workers inherit."""

import io
import os
from pathlib import Path
from typing import Annotated

import typer
from dotenv.parser import parse_stream

from dealordice.cli.stderr import warn
from dealordice.errors import SetupError
from dealordice.settings import PREFIX, Settings


def _load(path: Path | None) -> None:
    if path is None:
        return
    already_set = {name.upper() for name in os.environ}  # Settings ignore the letter case of names.
    variables = _read(path)
    _check_names(path, {name.upper() for name, _ in variables}, already_set)
    try:
        os.environ.update({name: value for name, value in variables if name.upper() not in already_set})
    except UnicodeEncodeError:
        raise SetupError(f"{path} has a character that this locale lacks. Set PYTHONUTF8=1.") from None


def _check_names(path: Path, names: set[str], already_set: set[str]) -> None:
    """A setting that is passed over could leave the server open, or purge the wrong database."""
    settings = {PREFIX + name.upper() for name in Settings.model_fields}
    for name in sorted(names):
        if name.startswith(PREFIX) and name not in settings:
            raise SetupError(f"{name} in {path} is not a setting. Check its spelling.")
        if PREFIX + name in settings - names - already_set:  # It may be meant for another program.
            warn(f"{name} in {path} is ignored. The setting is {PREFIX}{name}.")


def _read(path: Path) -> list[tuple[str, str]]:
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise SetupError(f"{path} could not be read: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    variables = []
    # dotenv_values would pass over a line that it cannot read, which may be the one with the API key.
    for name, value, source, failed in parse_stream(io.StringIO(text)):
        if name and value is not None and name.isascii() and "\0" not in source.string:
            variables.append((name, value))
        elif name or failed:
            blank_lines = source.string.removesuffix(source.string.lstrip()).count("\n")
            raise SetupError(f"Line {source.line + blank_lines} of {path} is not NAME=value in UTF-8.")
    return variables


# Eager, so that it is loaded before any other option looks in the environment.
EnvFile = Annotated[
    Path | None,
    typer.Option(
        "--env-file",
        metavar="FILE",
        is_eager=True,
        callback=_load,
        help="Settings as NAME=value lines. The environment's own variables win.",
    ),
]
