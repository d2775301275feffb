"""Whether a move costs more in a big database, or late in a long game."""

from collections import deque
from functools import partial

import uvloop

from benchmarks.load import BET, DEAL, DEAL_MOVES, DICE, Players, create_games, play, script
from benchmarks.rig import DATABASES, Rig, in_turns, show_ratio
from benchmarks.stocking import counting_to, stock
from tests.support.processes import Server

_ROLLS = 100
_RANDOM_ID = {"SQLite": "lower(hex(randomblob(16)))", "PostgreSQL": "md5(random()::text || n::text)"}


def run(rig: Rig) -> None:
    for kind in DATABASES:
        print(kind)
        small, big = (_stocked(rig, kind, games) for games in (1_000, 1_000_000))
        rates = in_turns(
            {"1,000 games": Players(small).rate, "1,000,000 games": Players(big).rate}, 7, "moves/s"
        )
        show_ratio("cost at 1,000,000 games / at 1,000", *rates.values())

        url = rig.new_database(kind)
        rolling = partial(_roll_on, rig.serve(url), url)
        sides = {
            "the first 100 rolls": partial(rolling, 0),
            "the last 100": partial(rolling, 10_000 - _ROLLS),
        }
        show_ratio("cost at roll 10,000 / at roll 1", *in_turns(sides, 7, "moves/s").values())


def _stocked(rig: Rig, kind: str, games: int) -> Server:
    """A server whose database holds copies of one game, each with its three events."""
    url = rig.new_database(kind)
    server = rig.serve(url)
    [game] = create_games(server, DEAL, 1)
    uvloop.run(play(server, deque([script(DEAL, game, DEAL_MOVES[:3])]), connections=1))
    copied = "kind, version, created_at, updated_at, player_token_hash, snapshot_format, snapshot"
    stock(
        url,
        f"{counting_to(games - 1)} INSERT INTO games (id, {copied}) "
        f"SELECT {_RANDOM_ID[kind]}, {copied} FROM numbers, games ORDER BY 1",
        "INSERT INTO events SELECT games.id, events.version, body FROM games, events "
        f"WHERE games.id != '{game['id']}' ORDER BY 1, 2",
    )
    return server


def _roll_on(server: Server, url: str, rolls_so_far: int) -> float:
    games = create_games(server, DICE, 16)
    if rolls_so_far:
        these = ", ".join(f"'{game['id']}'" for game in games)
        stock(
            url,
            f"UPDATE games SET version = {rolls_so_far}, "
            f"""snapshot = replace(snapshot, '"rolls":0', '"rolls":{rolls_so_far}') WHERE id IN ({these})""",
            f"{counting_to(rolls_so_far)} INSERT INTO events "
            f"SELECT id, n, substr(snapshot, 1, 300) FROM games, numbers WHERE id IN ({these})",
        )
    return uvloop.run(play(server, deque(script(DICE, game, [BET] * _ROLLS) for game in games), len(games)))
