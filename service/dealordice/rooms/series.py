"""Totals over a room and its rematches.

Each seat carries its total from the earlier rooms, so a series reads no room but its latest.
"""

from itertools import islice
from typing import Any

from dealordice.rooms.rows import Standing, stored_score
from dealordice.rooms.schemas import SeriesRow
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room, ranked, score_view

MAX_ROOMS = 1_000  # It keeps any total within a 64-bit integer.


def finished_rooms(room: Room[Any]) -> int:
    return room.row.earlier_rooms + room.finished


def series_rows(tx: RoomTransaction[Any], offset: int, limit: int) -> list[SeriesRow]:
    """Ordered and ranked as the standings are."""
    totals, played = [], {}
    for seat in tx.seats.standings():
        cents, played[seat.number] = tx.room.series_total(seat)
        totals.append(Standing(seat.number, seat.name, stored_score(cents)))
    totals.sort(key=lambda total: (-total.score, total.number))
    return [
        _row(total, rank, played[total.number])
        for total, rank in islice(ranked(totals), offset, offset + limit)
    ]


def _row(total: Standing, rank: int, played: int) -> SeriesRow:
    shown = score_view(total, rank)
    return {
        "number": total.number,
        "name": total.name,
        "rank": shown["rank"],
        "score": shown["score"],
        "played": played,
    }


def copy_seats(old: RoomTransaction[Any], new: RoomTransaction[Any]) -> None:
    """To a rematch, with their totals unless it begins a new series."""
    carried, seats = new.row.earlier_rooms > 0, old.seats.standings()
    for counts in (True, False):
        numbers = [seat.number for seat in seats if old.room.counts(seat) == counts]
        old.seats.copy_to(
            new.row.id, new.starting_cents, numbers, carried=carried, counted=carried and counts
        )
