"""Which of a room's prompts were settled. The others were voided, by a correction or by closing the room."""

from sqlalchemy import bindparam, select

from dealordice.storage.records import Records, limited
from dealordice.storage.tables import room_log

_SELECT_LAST = limited(
    select(room_log.c.answers_to)
    .where(room_log.c.room_id == bindparam("room"), room_log.c.answers_to.is_not(None))
    .order_by(room_log.c.part.desc())
)


def last_settled_prompt(records: Records, room_id: str) -> int | None:
    return next((prompt for (prompt,) in records.select(_SELECT_LAST, room=room_id, limit=1)), None)
