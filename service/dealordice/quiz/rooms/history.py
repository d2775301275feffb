"""What a room keeps about each seat. It does not grow with the questions, and has no typed text."""

import functools
from typing import NamedTuple

from pydantic_core import from_json, to_json

from dealordice.quiz.rules import Player


class History(NamedTuple):
    player: Player = Player()
    took_part: bool = False
    answer_prompt: int | None = None
    """The prompt of the last question that was marked, if the seat has an answer to it."""

    def text(self) -> str:
        return to_json(self).decode()


@functools.lru_cache(maxsize=1_024)  # Many seats have the same history.
def read_history(text: str | None) -> History:
    if not text:
        return History()
    player, *rest = from_json(text)
    return History(Player(*player), *rest)
