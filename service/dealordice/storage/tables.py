"""The schema that the migrations build. Times are RFC 3339 text in UTC, which sorts as time does."""

from sqlalchemy import Column, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

# A deleted row takes this kind at once, so that no route finds it while its history is erased in steps.
DELETED = "deleted"
IS_DELETED = text(f"kind = '{DELETED}'")


def _game_id() -> Column[str]:
    return Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("updated_at", Text, nullable=False),
    Column("title", Text),
    Column("player", Text),
    Column("player_token_hash", Text, nullable=False),
    Column("banker_token_hash", Text),
    Column("snapshot_format", Integer, nullable=False),
    Column("snapshot", Text, nullable=False),
    Column(
        "idle_keys", Integer, nullable=False, server_default="0"
    ),  # receipts of moves that changed nothing
    Index("deleted_games", "id", sqlite_where=IS_DELETED, postgresql_where=IS_DELETED),
)

# Append-only. `body` is the event as clients see it.
events = Table(
    "events",
    metadata,
    _game_id(),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)

# A checkpoint of the game as it was answered to a request with an Idempotency-Key.
receipts = Table(
    "receipts",
    metadata,
    _game_id(),
    Column("role", Text, primary_key=True),
    Column("idempotency_key", Text, primary_key=True),
    Column("request_hash", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("updated_at", Text, nullable=False),
    Column("snapshot_format", Integer, nullable=False),
    Column("snapshot", Text, nullable=False),
)
