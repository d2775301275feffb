"""Times as they are stored and shown: RFC 3339 text in UTC, which sorts as time does."""

from datetime import UTC, datetime, timedelta


def moment() -> datetime:
    """Every stored time comes from here, so a test that replaces this sets the clock."""
    return datetime.now(UTC)


def now() -> str:
    return as_text(moment())


def in_seconds(seconds: float) -> str:
    return as_text(moment() + timedelta(seconds=seconds))


def days_ago(days: float) -> str:
    return as_text(moment() - timedelta(days=days))


def seconds_after(time: str, seconds: float) -> str:
    return as_text(datetime.fromisoformat(time) + timedelta(seconds=seconds))


def seconds_since(time: str) -> float:
    return (moment() - datetime.fromisoformat(time)).total_seconds()


def as_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
