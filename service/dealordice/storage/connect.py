"""Chooses the runner that a database URL asks for."""

from pathlib import Path

from dealordice.errors import SetupError
from dealordice.storage.database import Database
from dealordice.storage.sqlite import SqliteDatabase


def open_database(url: str, *, must_exist: bool = False) -> Database:
    """Nothing is connected until it is used. `must_exist` keeps a mistyped path from making a new file."""
    scheme, _, rest = url.strip().partition("://")
    match scheme.partition("+")[0].lower():
        case "sqlite":
            return SqliteDatabase(_sqlite_path(rest, must_exist))
        case "postgres" | "postgresql":
            return _postgres(f"postgresql://{rest}")
    raise SetupError(
        "DEALORDICE_DATABASE_URL must look like sqlite:///games.db or postgresql://user@host/name."
    )


def _sqlite_path(rest: str, must_exist: bool) -> Path:
    if not rest.startswith("/") or rest in ("/", "/:memory:") or "?" in rest:
        raise SetupError(
            "DEALORDICE_DATABASE_URL must name a file and nothing else, "
            "as in sqlite:///relative.db or sqlite:////absolute/path.db."
        )
    path = Path(rest[1:]).expanduser().resolve()
    if must_exist and not path.exists():
        raise SetupError(f"There is no database at {path}. Set DEALORDICE_DATABASE_URL to the server's.")
    return path


def _postgres(url: str) -> Database:
    try:
        from dealordice.storage.postgres import PostgresDatabase
    except ImportError:
        raise SetupError(
            'PostgreSQL needs its driver. In a checkout, run: pip install ".[postgres]"'
        ) from None
    return PostgresDatabase(url)
