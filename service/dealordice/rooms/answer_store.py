"""Queries on a room's answers. Those to the open prompt are secret, and those that were settled are kept."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, select, text

from dealordice.storage.lists import IsListed, listed
from dealordice.storage.records import Records, limited
from dealordice.storage.tables import room_answers as answers

_TO_PROMPT = (answers.c.room_id == bindparam("room")) & (answers.c.prompt == bindparam("prompt"))
_PUT = text("""
    INSERT INTO room_answers (room_id, prompt, seat, body, seconds)
    VALUES (:room, :prompt, :seat, :body, :seconds)
    ON CONFLICT (room_id, prompt, seat) DO UPDATE SET body = excluded.body, seconds = excluded.seconds
""")
_SELECT_ONE = select(answers.c.body).where(_TO_PROMPT, answers.c.seat == bindparam("seat"))
_SELECT_PAGE = limited(
    select(answers.c.seat, answers.c.body)
    .where(_TO_PROMPT, answers.c.seat > bindparam("after"))
    .order_by(answers.c.seat)
)
_SELECT_LISTED = select(answers.c.seat, answers.c.body).where(_TO_PROMPT, IsListed(answers.c.seat, "seats"))
_VOID_ALL = delete(answers).where(_TO_PROMPT)
_SELECT_SECONDS = select(answers.c.seat, answers.c.seconds).where(_TO_PROMPT)
_VOID = _VOID_ALL.where(IsListed(answers.c.seat, "seats"))


def put(records: Records, room_id: str, prompt: int, seat: int, body: str, seconds: float | None) -> None:
    records.change(_PUT, room=room_id, prompt=prompt, seat=seat, body=body, seconds=seconds)


def of_seat(records: Records, room_id: str, prompt: int, seat: int) -> str:
    [(body,)] = records.select(_SELECT_ONE, room=room_id, prompt=prompt, seat=seat)
    return str(body)


def of_seats(records: Records, room_id: str, prompt: int, seats: Iterable[int]) -> dict[int, str]:
    return dict(records.select(_SELECT_LISTED, room=room_id, prompt=prompt, seats=listed(seats)))


def page(records: Records, room_id: str, prompt: int, after: int, limit: int) -> dict[int, str]:
    """By seat number, in order."""
    return dict(records.select(_SELECT_PAGE, room=room_id, prompt=prompt, after=after, limit=limit))


def seconds_taken(records: Records, room_id: str, prompt: int) -> dict[int, float | None]:
    """By seat number."""
    return dict(records.select(_SELECT_SECONDS, room=room_id, prompt=prompt))


def void(records: Records, room_id: str, prompt: int, seats: Iterable[int] | None) -> None:
    """Those of these seats, or of all."""
    if seats is None:
        records.change(_VOID_ALL, room=room_id, prompt=prompt)
    else:
        records.change(_VOID, room=room_id, prompt=prompt, seats=listed(seats))
