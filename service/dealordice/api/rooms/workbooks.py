"""A room's results as the sheets of a workbook."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any, NamedTuple

from dealordice.api.rooms.downloads import packed, with_team_names
from dealordice.api.workbooks.builder import Builder, Table
from dealordice.api.workbooks.fields import facts_of
from dealordice.engine.kind import Json
from dealordice.rooms.ranking import ranked
from dealordice.rooms.requests import MAX_SEATS
from dealordice.rooms.rows import Standing
from dealordice.rooms.series import finished_rooms, series_rows
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room

_STANDINGS = ("rank", "seat", "name", "score", "label", "outcome", "took_part")
_CHIPS = ("balance", "chips_added", "rebuys")
_TEAMS = ("rank", "name", "score", "seats")
_SERIES = ("rank", "seat", "name", "score", "played")


class Results(NamedTuple):
    """All of one version of the room, so that the sheets agree."""

    room: Room[Any]
    standings: Iterator[Standing]
    series: Iterator[Json] | None  # None in a series' first room


def read_results(tx: RoomTransaction[Any]) -> Results:
    standings = map(Standing._make, packed(tx.seats.standings()))
    return Results(
        tx.shown_to("host"),
        standings,
        packed(series_rows(tx, 0, MAX_SEATS)) if tx.row.earlier_rooms else None,
    )


async def add_results(book: Builder, results: Results) -> Json:
    """Gives the room's view."""
    room, currency, view = results.room, results.room.state.currency, results.room.view()
    together = room.row.mode == "together"
    fields: tuple[str, ...] = (*_STANDINGS, *_CHIPS) if together and room.kind.add_chips else _STANDINGS
    if view["teams"]:
        fields = (*fields[:3], "team_name", *fields[3:])
    standings = with_team_names(room, map(with_seat, starmap(room.row_view, ranked(results.standings))))
    await book.add_rows(
        Table("Standings", fields, currency), map(_at_the_table, standings) if together else standings
    )
    if view["teams"]:
        fields = _TEAMS if results.series is None else (*_TEAMS, "series_score")
        await book.add_rows(Table("Teams", fields, currency), view["teams"])
    facts = list(facts_of(view))
    if results.series is not None:
        await book.add_rows(Table("Series", _SERIES, currency), map(with_seat, results.series))
        facts.append(("finished_rooms_in_the_series", finished_rooms(room), None))
    await book.add_facts("Room", currency, facts)
    return view


def _at_the_table(row: Json) -> Json:
    """Nobody leaves a shared table. Its close gives those who are still in the outcome `quit`."""
    stayed = "played_to_the_end" if row["took_part"] else "took_no_part"
    return {**row, "outcome": stayed} if row["outcome"] == "quit" else row


def with_seat(row: Any) -> Json:
    """A seat's `number` is headed "Seat", since a bet has a number too."""
    return {**row, "seat": row["number"]}
