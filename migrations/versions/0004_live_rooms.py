"""Add what a room needs to keep its own time and totals, and to tell viewers of a host's move at once."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text, text

revision = "0004"
down_revision = "0003"

_COUNTERS = {
    "rooms": (
        "urgent_version", "timed_prompt", "rerun_prompt", "unanswered_prompts", "banker_failures",
        "earlier_rooms", "chip_requests", "chip_seats",
    ),
    "seats": ("chips_added", "earlier_score", "earlier_played"),
}  # fmt: skip


def upgrade() -> None:
    for table, names in _COUNTERS.items():
        for name in names:
            op.add_column(table, Column(name, BigInteger, nullable=False, server_default="0"))
    for name in ("countdown_seconds", "answer_seconds", "step_seconds"):
        op.add_column("rooms", Column(name, Integer))
    for name in ("autopilot_seed", "step_at", "ends_at", "due_at"):
        op.add_column("rooms", Column(name, Text))

    has_due_time, on_autopilot = text("due_at IS NOT NULL"), text("step_seconds IS NOT NULL")
    op.create_index(
        "rooms_by_due_time", "rooms", ["due_at"], sqlite_where=has_due_time, postgresql_where=has_due_time
    )
    op.create_index("autopilots", "rooms", ["id"], sqlite_where=on_autopilot, postgresql_where=on_autopilot)
