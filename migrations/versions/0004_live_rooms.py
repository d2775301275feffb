"""Add what a room needs to tell its viewers of the host's moves at once."""

from alembic import op
from sqlalchemy import BigInteger, Column

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("rooms", Column("urgent_version", BigInteger, nullable=False, server_default="0"))
