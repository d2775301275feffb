"""What a crowd of viewers costs, when it is watching and when it is idle."""

import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from benchmarks.load import BET, DICE, Players, create_games, script
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio
from tests.support.processes import Server

CROWD = 1_000
_MOVES = 40


def run(rig: Rig) -> None:
    bare = rig.serve("", "benchmarks.bare_broadcast")
    for kind in DATABASES:
        print(kind)
        server = rig.serve(rig.new_database(kind))
        _time_a_crowd(server, bare)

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


def _time_a_crowd(server: Server, bare: Server) -> None:
    [game] = create_games(server, DICE, 1)
    moves = script(DICE, game, [BET] * (_MOVES + 2))
    with watching(server, [_path(game)] * CROWD) as crowd, watching(bare, ["/any"] * CROWD) as bare_crowd:
        _, update = until_all_see(server, moves.popleft(), crowd)
        sides = {
            "a move, until 1,000 viewers have it": lambda: until_all_see(server, moves.popleft(), crowd)[0],
            "a bare write of the same bytes": lambda: until_all_see(
                bare, b"POST /\r\n\r\n" + update, bare_crowd
            )[0],
        }
        show_ratio("telling 1,000 viewers / a bare write", *in_turns(sides, _MOVES, "ms").values())


def until_all_see(server: Server, request: bytes, crowd: Sequence[socket.socket]) -> tuple[float, bytes]:
    with socket.create_connection(("127.0.0.1", server.port)) as player:
        started = time.perf_counter()
        player.sendall(request)
        updates = [read_state(viewer) for viewer in crowd]
        return (time.perf_counter() - started) * 1_000, updates[0]


def _rate_beside(players: Players, paths: Sequence[str]) -> float:
    with watching(players.server, paths):
        time.sleep(0.5)  # Viewers arriving or leaving are not idle ones.
        return players.rate(seconds=1.5)


@contextmanager
def watching(server: Server, paths: Sequence[str]) -> Iterator[list[socket.socket]]:
    with ExitStack() as stack:
        crowd = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)) for _ in paths]
        for viewer, path in zip(crowd, paths, strict=True):
            viewer.sendall(f"GET {path}/stream HTTP/1.1\r\nHost: bench\r\n\r\n".encode())
            read_state(viewer)
        yield crowd


def read_state(viewer: socket.socket) -> bytes:
    data = b""
    while b"\n\n" not in data.partition(b"event: state")[2]:
        if not (more := viewer.recv(65_536)):
            raise RuntimeError("A stream ended.")
        data += more
    return data
