"""Work on a SQLite file as a whole: opening, recognising, migrating and copying it."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from operator import methodcaller
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from dealordice.errors import SetupError
from dealordice.storage import schema
from dealordice.storage.database import WAIT_SECONDS, first_line
from dealordice.storage.write_lock import WriteLock

_SETUP_WAIT_SECONDS = 60
_OWNER_ONLY = 0o600  # The file holds the seeds of games in play.
_FIRST_SCRUBBED_REVISION = "0005"

logger = logging.getLogger(__name__)


def connect(path: Path, wait_seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=wait_seconds, isolation_level=None, check_same_thread=False)
    # On invalid UTF-8 the driver would fail the whole query, with a message that may quote a seed.
    # Decoded this way, only the damaged row is affected.
    connection.text_factory = methodcaller("decode", "utf-8", "surrogateescape")
    try:
        connection.executescript("""
            PRAGMA synchronous = FULL;
            PRAGMA fullfsync = ON;  -- Without it, macOS leaves a commit in the drive's cache.
            PRAGMA foreign_keys = ON;
            PRAGMA secure_delete = ON;  -- Only some builds have it by default.
            PRAGMA temp_store = MEMORY;
            PRAGMA journal_size_limit = 67108864;
        """)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def as_uri(path: PurePath, mode: str) -> str:
    """`Path.as_uri` would make a Windows share's server the URI's authority, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


def revision(path: Path) -> str | None:
    """Leaves no trace, since the file may be another program's."""
    # A read-write connection merges an existing write-ahead log into the file when it closes. A read-only one
    # leaves behind a log that it created. So the mode depends on whether there is a log already.
    uri = as_uri(path.absolute(), "ro" if Path(f"{path}-wal").exists() else "rw")
    try:
        with _wrapped(lambda: sqlite3.connect(uri, _SETUP_WAIT_SECONDS, uri=True)) as connection:
            connection.exec_driver_sql("BEGIN")  # Another process may be migrating it.
            found = schema.revision(connection)
            if found is None and connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
                raise SetupError(
                    f"{path} is another program's database. It was left untouched: "
                    "name a new file in DEALORDICE_DATABASE_URL."
                )
            return found
    except DBAPIError as error:
        _check_folder(path)
        raise SetupError(f"The database {path} cannot be read: {first_line(error.orig or error)}.") from None


def migrate(path: Path) -> None:
    try:
        if not path.exists():
            path.touch(_OWNER_ONLY)
        elif revision(path) is None:
            _make_private(path)
        with closing(WriteLock(path)) as lock:
            # Turning on WAL does not wait for other writers, so simultaneous first starts need this too.
            for pause in lock.acquiring(_SETUP_WAIT_SECONDS):
                time.sleep(pause)
            with _wrapped(lambda: connect(path, _SETUP_WAIT_SECONDS)) as connection:
                # A migration may drop and rebuild a table, which must not delete the rows that refer to it.
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                found = schema.revision(connection)
                schema.upgrade(connection)
                connection.commit()
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                if found and found < _FIRST_SCRUBBED_REVISION:
                    _scrub_once(connection)
    except (OSError, DBAPIError) as error:
        _check_folder(path)
        reason = first_line(getattr(error, "orig", error))
        raise SetupError(f"The database {path} cannot be written: {reason}.") from None


def _scrub_once(connection: Connection) -> None:
    """Earlier releases left erased names in the file's unused space."""
    try:
        connection.exec_driver_sql("PRAGMA temp_store = FILE")  # The copy may be too large for memory.
        connection.exec_driver_sql("VACUUM")
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    except DBAPIError as error:
        reason = first_line(error.orig or error)
        logger.warning("Names that an earlier release erased may still be in the file: %s.", reason)


def backup(path: Path, target: Path) -> None:
    """Write a consistent copy to a new file while others go on writing. It has rows only, no unused space."""
    revision(path)  # Any release's database may be copied, but no other program's.
    unfinished = target.with_name(f"{target.name}-partial")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(_OWNER_ONLY)
        with closing(connect(path, WAIT_SECONDS)) as source:
            source.execute("VACUUM INTO ?", [str(unfinished.absolute())])
        with unfinished.open("r+b") as written:
            os.fsync(written.fileno())  # Not every SQLite syncs such a copy.
        with closing(sqlite3.connect(unfinished)) as copy:
            if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("database disk image is malformed")
        unfinished.rename(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            unfinished.unlink()
        raise SetupError(f"The backup of {path} to {target} failed: {first_line(error)}.") from None


def _check_folder(path: Path) -> None:
    """SQLite keeps its log beside the file, so even reading it needs a folder that can be written."""
    if os.access(path.parent, os.X_OK) and path.parent.is_dir() and not os.access(path.parent, os.W_OK):
        copy = " To keep its games, copy the database there." if path.exists() else ""
        raise SetupError(
            f"The database {path} cannot be written, because its folder is read-only. "
            f"Start from another folder, or name a file in one with DEALORDICE_DATABASE_URL.{copy}"
        ) from None


def _make_private(path: Path) -> None:
    try:
        path.chmod(_OWNER_ONLY)
    except PermissionError:
        logger.warning("%s belongs to another user, so it could not be made private.", path)


def _wrapped(creator: Callable[[], sqlite3.Connection]) -> Connection:
    return create_engine("sqlite://", creator=creator, poolclass=NullPool).connect()
