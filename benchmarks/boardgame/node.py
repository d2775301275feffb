"""Runs boardgame.io's server, and the scripts that play on it."""

import subprocess
from pathlib import Path

from benchmarks.rig import Rig
from tests.support.processes import Server

_FOLDER = Path(__file__).parent


def install() -> None:
    subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=_FOLDER, check=True)


def serve_boardgame(rig: Rig, *options: object) -> Server:
    return rig.start(("node", _FOLDER / "server.js", *options), NODE_ENV="production")


class NodeLoad:
    """One load process serves every round, so that it is as warm as the server."""

    def __init__(self, rig: Rig, script: str, *arguments: object) -> None:
        command = ["node", *map(str, (_FOLDER / script, *arguments))]
        self.process = rig.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )

    def take_step(self, step: str) -> None:
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        print(step, file=self.process.stdin, flush=True)
        if self.process.stdout.readline() != f"{step}\n":
            raise RuntimeError(f"The load on boardgame.io failed to {step}.")
