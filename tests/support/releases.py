"""Each release's own code, taken from git's history and run with today's dependencies."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from tests.support.processes import ROOT, Server, environment

RELEASES = {"1.0": "3588eeb", "1.1": "2131078", "1.2": "90f3092"}
LAST_RELEASE = RELEASES["1.2"]


class NoHistoryError(Exception):
    """Git is missing, or this is a shallow clone or an unpacked archive."""


class Release:
    """Unpacks the commit into an empty folder."""

    def __init__(self, commit: str, folder: Path) -> None:
        self.commit, self.folder = commit, folder
        archive = folder / "release.tar"
        try:
            subprocess.run(
                ["git", "archive", "-o", archive, commit], cwd=ROOT, check=True, capture_output=True
            )
        except (FileNotFoundError, subprocess.CalledProcessError) as error:
            raise NoHistoryError(f"Release {commit} needs git, and a clone with its whole history") from error
        subprocess.run(["tar", "--extract", "--file", archive], cwd=folder, check=True)
        # Today's code is installed too, so make sure that the release's is found first.
        imported = self.python("-c", "import dealordice; print(dealordice.__file__)").strip()
        if not Path(imported).is_relative_to(folder):
            raise RuntimeError(f"Python imports {imported}, and not release {commit}.")

    def server(self, folder: Path, **options: Any) -> Server:
        """Not yet started: `with release.server(folder).start() as server`. Takes the options of `Server`."""
        return Server(folder, **{"PYTHONPATH": self.folder / "service", **options})

    def python(self, *arguments: object, typed: str = "", **settings: object) -> str:
        """What Python prints, when `dealordice` is the release's. It must succeed."""
        result = subprocess.run(
            [sys.executable, *map(str, arguments)],
            input=typed,
            env=environment(PYTHONPATH=self.folder / "service", **settings),
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        if result.returncode:
            raise RuntimeError(f"Release {self.commit} failed:\n{result.stdout}{result.stderr}")
        return result.stdout
