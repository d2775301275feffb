"""The ceiling: the whole service, with its database replaced by a dictionary."""

import sys
from typing import cast

from starlette.types import ASGIApp

from dealordice.server import run
from dealordice.storage.database import T, Unit
from dealordice.storage.records import GameRow, Records


class Dictionary:
    """Plays the parts of both the database and its records."""

    def __init__(self) -> None:
        self._games: dict[str, GameRow] = {}

    def revision(self) -> None:
        pass

    def migrate(self) -> None:
        pass

    async def close(self) -> None:
        pass

    async def write(self, unit: Unit[T], key: str | None = None) -> T:
        return unit(cast(Records, self))

    read = read_consistent = write

    def add_game(self, game: GameRow) -> None:
        self._games[game.id] = game

    def deleted_games(self) -> list[str]:
        return []

    def select(self, query: object) -> list[object]:
        return []

    def game(self, game_id: str, *, lock: bool = False) -> GameRow | None:
        return self._games.get(game_id)

    game_locked_if_lone = game

    def save_move(
        self, game_id: str, version: int, at: str, snapshot_format: int, snapshot: str, event: str
    ) -> None:
        self._games[game_id] = self._games[game_id]._replace(
            version=version, updated_at=at, snapshot=snapshot
        )


def app() -> ASGIApp:
    return run.worker_app(Dictionary())


if __name__ == "__main__":
    run.serve("127.0.0.1", int(sys.argv[sys.argv.index("--port") + 1]), 1, factory=f"{__name__}:app")
