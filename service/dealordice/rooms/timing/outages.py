"""Notices when no node could take answers: all were stopped or paused, or the database was away.

While any countdown runs, the nodes share the writing of a pulse, and a gap between two pulses is an outage.
No pulse is written while none runs. That gap ends as a countdown starts, so it takes nothing from one.
"""

from sqlalchemy import bindparam, delete, func, insert, select

from dealordice.engine import clock
from dealordice.rooms.rows import RoomRow
from dealordice.storage.database import Database
from dealordice.storage.records import Records, limited
from dealordice.storage.tables import pulses, rooms

OUTAGE_SECONDS = 3
_GAP_SECONDS: float = OUTAGE_SECONDS  # Tests whose clock jumps replace this.
_PULSE_SECONDS = 0.5
_LONGEST_COUNTDOWN_SECONDS = 600

_SELECT_COUNTDOWN = limited(
    select(rooms.c.id).where(rooms.c.due_at <= bindparam("until"), rooms.c.countdown_seconds.is_not(None))
)
_SELECT_LAST = select(func.max(pulses.c.at), func.max(pulses.c.back_at))
# Each pulse is a new row, so that a node which is paused as it writes holds no lock that another needs.
_INSERT = insert(pulses)
_EARLIER = select(pulses.c.at).where(pulses.c.at <= bindparam("at")).with_for_update(skip_locked=True)
_DELETE_EARLIER = delete(pulses).where(pulses.c.at.in_(_EARLIER.correlate(None)))


async def keep_pulse(database: Database) -> float:
    """Returns the seconds until it should be called again."""
    if await database.read(_needs_pulse):
        await database.write(pulse)
    return _PULSE_SECONDS


def pulse(records: Records) -> None:
    now = clock.now()
    back_at = _back_at(records, now)
    records.change(_DELETE_EARLIER, at=now)
    records.change(_INSERT, at=now, back_at=back_at)


def cut_into_countdown(records: Records, room: RoomRow) -> bool:
    """Whether an outage took over OUTAGE_SECONDS since the room's countdown began."""
    if room.countdown_from is None:
        return False
    return _back_at(records, clock.now()) > clock.seconds_after(room.countdown_from, OUTAGE_SECONDS)


def _back_at(records: Records, now: str) -> str:
    """When the last outage ended, which is now if no pulse has followed it yet. Empty if there was none."""
    [(at, back_at)] = records.select(_SELECT_LAST)
    gap = clock.seconds_since(at) if at else _LONGEST_COUNTDOWN_SECONDS
    return now if gap > _GAP_SECONDS else back_at or ""


def _needs_pulse(records: Records) -> bool:
    if not records.select(_SELECT_COUNTDOWN, until=clock.in_seconds(_LONGEST_COUNTDOWN_SECONDS), limit=1):
        return False
    [(at, _)] = records.select(_SELECT_LAST)
    return at is None or clock.seconds_since(at) > _PULSE_SECONDS / 2
