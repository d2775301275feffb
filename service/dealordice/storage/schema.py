"""Runs the Alembic migrations."""

import functools
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, false, update

from dealordice.errors import SetupError
from dealordice.storage.records import Records
from dealordice.storage.tables import games

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel carries the migrations inside the package; a checkout has them at its top.
_MIGRATIONS = (
    _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parents[1] / "migrations"
)


@functools.cache
def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(str(_MIGRATIONS)).walk_revisions()]


def is_current(records: Records) -> bool:
    return records.revision() == revisions()[0]


def upgrade(connection: Connection) -> None:
    """Migrate inside the caller's transaction. The caller holds a lock against other processes."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in revisions():
        raise SetupError(
            f"The database's schema ({current}) is newer than this release knows ({revisions()[0]}). "
            "It was left untouched: upgrade dealordice."
        )
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    # This changes nothing, but a read-only database refuses it now rather than at the first move.
    connection.execute(update(games).where(false()).values(version=0))
