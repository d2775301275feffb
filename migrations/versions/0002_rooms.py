"""Count a game's idle keys, and index the games that are being erased."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_IS_DELETED = sa.text("kind = 'deleted'")


def upgrade() -> None:
    op.add_column("games", sa.Column("idle_keys", sa.Integer, nullable=False, server_default="0"))
    op.create_index("deleted_games", "games", ["id"], sqlite_where=_IS_DELETED, postgresql_where=_IS_DELETED)
