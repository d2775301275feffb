"""The --env-file option. It fills the environment, which a server's workers inherit."""

import io
import os
from pathlib import Path
from typing import Annotated

import typer
from dotenv.parser import parse_stream

from dealordice.errors import SetupError


def _load(path: Path | None) -> None:
    if path is None:
        return
    already_set = {name.upper() for name in os.environ}  # Settings ignore the letter case of names.
    try:
        os.environ.update({name: value for name, value in _read(path) if name.upper() not in already_set})
    except UnicodeEncodeError:
        raise SetupError(f"{path} has a character that this locale lacks. Set PYTHONUTF8=1.") from None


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
