"""Settled answers, as they are published."""

import hashlib
from collections.abc import Iterable

from dealordice.rooms.rules import Entry


def answer_fields(answers: Iterable[tuple[int, str | None]]) -> str:
    """By seat number. The answers are JSON already, and a large room's are too many to parse again."""
    return ",".join([f'"{seat}":{answer}' for seat, answer in answers if answer])


def answers_object(entries: Iterable[Entry]) -> str:
    return f"{{{answer_fields((entry.number, entry.answer) for entry in entries)}}}"


def next_digest(digest: str | None, answers: str) -> str:
    """A losing bet could be altered to another and change no score, but not without changing this."""
    return hashlib.sha256(f"{digest or ''}{answers}".encode()).hexdigest()
