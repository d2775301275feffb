"""Add the time at which the host has said that a room's open prompt will close."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("rooms", Column("closes_at", Text))
