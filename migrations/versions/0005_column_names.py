"""Give three columns the names that the code uses.

A node of an earlier release names them whenever it reads or adds a game or a room, so it can change none.
"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy import Column, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    # Rooms go first, as in every transaction, so that a node which is still running cannot deadlock this.
    op.alter_column("rooms", "idle_keys", new_column_name="no_op_keys")
    op.alter_column("seats", "memo", new_column_name="history")
    op.alter_column("games", "idle_keys", new_column_name="no_op_keys")
    op.add_column("rooms", sa.Column("prompt_opened_at", sa.Text))
    op.add_column("room_answers", sa.Column("seconds", sa.Float))
    op.add_column("rooms", Column("countdown_from", Text))
    op.add_column("rooms", Column("autopilot_stopped", Text))
    op.create_table("pulses", Column("at", Text, nullable=False), Column("back_at", Text, nullable=False))
