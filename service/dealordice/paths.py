"""The paths that the service writes, under the prefix at which a proxy serves it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Paths:
    root: str = ""

    def game(self, kind: str, game_id: str) -> str:
        return f"{self.root}/v1/{kind}/games/{game_id}"

    def room(self, kind: str, room_id: str) -> str:
        return f"{self.root}/v1/{kind}/rooms/{room_id}"

    def problem(self, code: str) -> str:
        return f"{self.root}/problems/{code}"
