"""What idle viewers cost those who play."""

import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from benchmarks.load import DICE, Players, create_games, get
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio
from tests.support.processes import Server

CROWD = 1_000


def run(rig: Rig) -> None:
    for kind in DATABASES:
        print(kind)
        server = rig.serve(rig.new_database(kind))
        players, watched = Players(server), [_path(game) for game in create_games(server, DICE, CROWD)]
        sides = {
            "beside 1,000 idle streams": partial(_rate_beside, players, watched),
            "alone": partial(_rate_beside, players, []),
        }
        show_ratio(
            "moves beside idle streams, each of its own game / alone",
            *in_turns(sides, 21, "moves/s").values(),
        )


def _path(game: dict[str, Any]) -> str:
    return f"{DICE}/games/{game['id']}"


def _rate_beside(players: Players, paths: Sequence[str]) -> float:
    with watching(players.server, paths):
        time.sleep(0.5)  # Viewers arriving or leaving are not idle ones.
        return players.rate(seconds=1.5)


@contextmanager
def watching(server: Server, paths: Sequence[str]) -> Iterator[list[socket.socket]]:
    with ExitStack() as stack:
        crowd = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)) for _ in paths]
        for viewer, path in zip(crowd, paths, strict=True):
            viewer.sendall(get(f"{path}/stream"))
            _read_state(viewer)
        yield crowd


def _read_state(viewer: socket.socket) -> None:
    data = b""
    while b"\n\n" not in data.partition(b"event: state")[2]:
        if not (more := viewer.recv(65_536)):
            raise RuntimeError("A stream ended.")
        data += more
