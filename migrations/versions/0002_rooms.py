"""Add rooms and their seats. Count a game's idle keys, and index the games that are being erased."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Computed, ForeignKey, Integer, Text, text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", Column("idle_keys", Integer, nullable=False, server_default="0"))
    op.add_column("games", Column("room_id", Text))
    op.create_index("deleted_games", "games", ["id"], **_where("kind = 'deleted'"))
    op.create_index("games_in_rooms", "games", ["room_id"], **_where("room_id IS NOT NULL"))

    op.create_table(
        "rooms",
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("code", Text),
        Column("generation", Integer, nullable=False),
        Column("created_at", Text, nullable=False),
        Column("title", Text),
        Column("host_token_hash", Text, nullable=False),
        Column("banker_token_hash", Text),
        Column("max_seats", Integer, nullable=False),
        Column("version", BigInteger, nullable=False),
        Column("updated_at", Text, nullable=False),
        Column("finished_at", Text),
        Column("locked", Boolean, nullable=False),
        Column("seats", Integer, nullable=False),
        Column("still_in", Integer, nullable=False),
        Column("prompt", Integer, nullable=False),
        Column("answered", Integer, nullable=False),
        Column("answers_digest", Text),
        Column("featured_seat", BigInteger),
        Column("featured_game", Text),
        Column("latest_game", Text),
        Column("next_id", Text),
        Column("last_seat", BigInteger, nullable=False),
        Column("last_ranked_seat", BigInteger, nullable=False),
        Column("log_parts", Integer, nullable=False),
        Column("tokens_issued", Integer, nullable=False),
        Column("idle_keys", Integer, nullable=False),
        Column("snapshot_format", Integer, nullable=False),
        Column("snapshot", Text, nullable=False),
    )
    op.create_index("rooms_by_code", "rooms", ["code"])
    op.create_index("first_room_by_code", "rooms", ["code"], unique=True, **_where("generation = 0"))
    op.create_index("deleted_rooms", "rooms", ["id"], **_where("kind = 'deleted'"))

    op.create_table(
        "seats",
        _room_id(),
        Column("number", BigInteger, primary_key=True, autoincrement=False),
        Column("name", Text, nullable=False),
        Column("name_key", Text, nullable=False),
        Column("token_hash", Text, nullable=False),
        Column("score", BigInteger, nullable=False),
        Column("label", Text),
        Column("outcome", Text),
        Column("game_id", Text, ForeignKey("games.id")),
        Column("game_version", Integer),
        Column("answer_prompt", Integer),
        Column("memo", Text),
        Column("room_and_name", Text, Computed("room_id || name_key", persisted=True)),
        Column("room_and_token", Text, Computed("room_id || token_hash", persisted=True)),
    )
    op.create_index("seats_by_name", "seats", ["room_and_name"], unique=True)
    op.create_index("seats_by_token", "seats", ["room_and_token"], unique=True)
    op.create_index("seats_by_game", "seats", ["game_id"])
    op.create_index("standings", "seats", ["room_id", text("score DESC"), "number"], **_where("score >= -1"))

    op.create_table(
        "room_ranks",
        _room_id(),
        Column("score", BigInteger, primary_key=True, autoincrement=False),
        Column("seats_with_at_least", Integer, nullable=False),
    )
    op.create_table(
        "room_log",
        _room_id(),
        Column("part", Integer, primary_key=True, autoincrement=False),
        Column("answers_to", Integer),
        Column("body", Text, nullable=False),
    )
    op.create_table(
        "room_receipts",
        _room_id(),
        Column("role", Text, primary_key=True),
        Column("idempotency_key", Text, primary_key=True),
        Column("request_hash", Text, nullable=False),
        Column("checkpoint", Text, nullable=False),
    )
    op.create_table(
        "room_answers",
        _room_id(),
        Column("prompt", Integer, primary_key=True, autoincrement=False),
        Column("seat", BigInteger, primary_key=True, autoincrement=False),
        Column("body", Text, nullable=False),
    )
    op.create_table("retired_tokens", _room_id(), Column("token_hash", Text, primary_key=True))


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


def _room_id() -> Column[str]:
    return Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True)
