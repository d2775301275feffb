"""Times as they are stored and shown: RFC 3339 text in UTC, which sorts as time does."""

from datetime import UTC, datetime, timedelta


def now() -> str:
    return _text(datetime.now(UTC))


def in_seconds(seconds: int) -> str:
    return _text(datetime.now(UTC) + timedelta(seconds=seconds))


def days_ago(days: float) -> str:
    return _text(datetime.now(UTC) - timedelta(days=days))


def _text(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
