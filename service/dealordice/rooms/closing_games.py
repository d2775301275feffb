"""A player who has made every decision loses no score for want of a last press."""

from typing import Any

from pydantic_core import to_json

from dealordice.rooms.transaction import RoomTransaction


def finish_waiting_games(tx: RoomTransaction[Any]) -> None:
    """As a room in `apart` closes."""
    kind, at = tx.room.kind.game, tx.row.updated_at
    if (closing_move := tx.room.kind.closing_move(tx.state)) is None:
        return
    for seat in tx.seats.standings():
        row = tx.records.game(seat.game_id, lock=True) if seat.game_id and not seat.outcome else None
        if row and row.version == seat.game_version and (move := closing_move(kind.load(row).state)):
            version = row.version + 1
            event = to_json(kind.event(move.event, version, at)).decode()
            tx.records.save_move(row.id, version, at, *kind.snapshots.dump(move.state), event)
            tx.seats.score_game(row.id, version, move.state.score)
            tx.after_game(move.state)
