"""The moves that closing a room makes in its seats' games, such as a last press that a score waits for."""

from typing import Any

from pydantic_core import to_json

from dealordice.rooms.transaction import RoomTransaction


def finish_waiting_games(tx: RoomTransaction[Any]) -> None:
    """As a room in `apart` closes. A game that has a late move still counts only as it stood before that."""
    kind, at = tx.room.kind.game, tx.row.updated_at
    if (closing_move := tx.room.kind.closing_move(tx.state)) is None:
        return
    for seat in tx.seats.standings():
        row = tx.records.game(seat.game_id, lock=True) if seat.game_id else None
        if row and (move := closing_move((game := kind.load(row)).state)):
            game = game.at(row.version + 1, at, move.state)
            event = to_json(kind.event(move.event, game.version, at)).decode()
            tx.records.save_move(row.id, game.version, at, *kind.snapshots.dump(move.state), event)
            if row.version == seat.game_version:
                tx.seats.score_game(game)
                tx.after_game(move.state)
