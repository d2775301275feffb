"""A seat's game can go on after its room has closed. The room counts it only as it stood then."""

import json
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import bindparam, select

from dealordice.engine.kind import S, Saved
from dealordice.storage.records import EventRow, GameRow, Records
from dealordice.storage.tables import seats

_SELECT_SCORED_VERSION = select(seats.c.game_version).where(
    seats.c.room_id == bindparam("room"), seats.c.game_id == bindparam("game")
)


def counted_events(records: Records, game: GameRow) -> list[EventRow] | None:
    """The moves that were in time, or None if they all were."""
    for (scored,) in records.select(_SELECT_SCORED_VERSION, room=game.room_id, game=game.id):
        if scored < game.version:
            return records.events(game.id, 0, scored)
    return None


def as_counted(game: Saved[S], events: Sequence[EventRow]) -> S:
    state = game.kind.restart(game.view(), replace(game.state.seeds, client=None))
    for event in events:
        state = game.kind.replay(state, json.loads(event.body)).state
    return state
