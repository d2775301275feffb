"""Totals over a room and its rematches.

Each seat carries its total from the earlier rooms, so a series reads no room but its latest.
"""

from itertools import islice
from typing import Any, NamedTuple

from dealordice.money import to_units
from dealordice.rooms.ranking import in_order, rank_key, ranked
from dealordice.rooms.schemas import SeriesRow
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room

MAX_ROOMS = 1_000  # It keeps any total within a 64-bit integer.


def finished_rooms(room: Room[Any]) -> int:
    return room.row.earlier_rooms + room.finished


class _Total(NamedTuple):
    number: int
    name: str
    rank_key: int
    played: int


def series_rows(tx: RoomTransaction[Any], offset: int, limit: int) -> list[SeriesRow]:
    """Ordered and ranked as the standings are."""
    totals = []
    for seat in tx.seats.standings():
        cents, played = tx.room.series_total(seat)
        totals.append(_Total(seat.number, seat.name, rank_key(cents), played))
    return [
        {
            "number": total.number,
            "name": total.name,
            "rank": rank,
            "score": to_units(total.rank_key) if total.played else None,
            "played": total.played,
        }
        for total, rank in islice(ranked(in_order(totals)), offset, offset + limit)
    ]


def copy_seats(old: RoomTransaction[Any], new: RoomTransaction[Any]) -> None:
    """To a rematch, with their totals unless it begins a new series."""
    carried, seats = new.row.earlier_rooms > 0, old.seats.standings()
    for counts in (True, False):
        numbers = [seat.number for seat in seats if old.room.counts(seat) == counts]
        old.seats.copy_to(
            new.row.id, new.starting_cents, numbers, carried=carried, counted=carried and counts
        )
