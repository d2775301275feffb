"""Workbooks' temporary folders. Each is locked while in use, so those of a killed process can be told."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import lock_descriptor

_PREFIX = "dealordice-workbook-"
_LOCK = "lock"


@contextmanager
def scratch_folder() -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as folder, Path(folder, _LOCK).open("ab") as lock:
        lock_descriptor(lock.fileno(), blocking=True)
        yield folder


def remove_abandoned() -> None:
    """They hold players' names."""
    with suppress(OSError):  # There may be no temporary folder that can be written.
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with suppress(OSError):  # Its owner, or another node, may be removing it too.
                if _is_abandoned(folder):
                    shutil.rmtree(folder)


def _is_abandoned(folder: Path) -> bool:
    if folder.is_symlink() or (sys.platform != "win32" and folder.stat().st_uid != os.geteuid()):
        return False
    if all(file.name == _LOCK for file in folder.iterdir()):
        return False  # It holds nothing, and may be about to be locked.
    with (folder / _LOCK).open("ab") as lock:
        return lock_descriptor(lock.fileno(), blocking=False)
