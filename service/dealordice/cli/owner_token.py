"""The owner's token that `host` makes. It opens every room, so it is never printed."""

import os
import re
import tempfile
from pathlib import Path

from dealordice.engine.access import new_token
from dealordice.errors import SetupError
from dealordice.settings import OWNER_TOKEN_PATTERN

_USER_ONLY = 0o600


def kept_token(file: Path, *, renew: bool) -> str:
    if renew or not file.exists():
        _write(file, new_token())
    file.chmod(_USER_ONLY)  # A copy of the folder may have lost that.
    token = file.read_text("utf-8-sig", errors="replace").strip()
    if not re.fullmatch(OWNER_TOKEN_PATTERN, token):
        raise SetupError(f"The owner's token in {file} is damaged. Replace it: dealordice host --new-token")
    return token


def _write(file: Path, token: str) -> None:
    """A temporary file is private from the start, and no crash can leave half a token."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent, prefix=file.name, delete=False) as unfinished:
        unfinished.write(f"{token}\n")
        unfinished.flush()
        os.fsync(unfinished.fileno())
    Path(unfinished.name).replace(file)
