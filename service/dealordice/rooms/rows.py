"""Rooms and seats as they are stored."""

from dataclasses import dataclass
from typing import NamedTuple

from dealordice.rooms.rules import Mode

NO_SCORE = -1  # In place of null, which the two databases sort differently.
LAST_SEAT = 2**62  # Beyond every seat's number, for a range with no end.


@dataclass(slots=True)
class RoomRow:
    """A transaction that holds the room's lock changes this, and then saves it."""

    id: str
    kind: str
    mode: Mode
    code: str
    generation: int  # how many rematches led here
    created_at: str
    title: str | None
    host_token_hash: str
    banker_token_hash: str | None
    max_seats: int

    version: int = 0
    updated_at: str = ""
    finished_at: str | None = None
    locked: bool = False
    seats: int = 0
    still_in: int = 0
    prompt: int = 0  # the last number given to one
    answered: int = 0
    closes_at: str | None = None  # what the host has announced for the open prompt
    answers_digest: str | None = None
    featured_seat: int | None = None
    featured_game: str | None = None  # that seat's
    latest_game: str | None = None
    next_id: str | None = None

    last_seat: int = 0
    last_ranked_seat: int = 0  # Seats with higher numbers joined after `room_ranks` was written.
    log_parts: int = 0
    tokens_issued: int = 0
    no_op_keys: int = 0

    snapshot_format: int = 0
    snapshot: str = ""


class Standing(NamedTuple):
    number: int
    name: str
    score: int
    label: str | None
    outcome: str | None
    game_id: str | None
    game_version: int | None  # the one that was scored


class SeatRow(NamedTuple):
    standing: Standing
    answer_prompt: int | None  # the last that it answered
    history: str | None


def stored_score(cents: int | None) -> int:
    return NO_SCORE if cents is None else cents


def score_cents(stored: int) -> int | None:
    return None if stored == NO_SCORE else stored
