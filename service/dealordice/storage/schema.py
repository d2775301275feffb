"""Tells our schema from another program's, and runs the Alembic migrations."""

import functools
import re
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, false, inspect, text, update

from dealordice.errors import SetupError
from dealordice.storage.records import Records
from dealordice.storage.tables import games, metadata

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel carries the migrations inside the package; a checkout has them at its top.
_MIGRATIONS = (
    _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parents[1] / "migrations"
)
_VERSION_TABLE = "alembic_version"
# Other programs number their migrations as we do, and have tables called games. These columns are ours.
_OUR_COLUMNS = {"player_token_hash", "snapshot_format"}


@functools.cache
def revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory(str(_MIGRATIONS)).walk_revisions()]


def is_current(records: Records) -> bool:
    return records.revision() == revisions()[0]


def revision(connection: Connection) -> str | None:
    """None if our tables have yet to be made. Raises SetupError if another program's are in their way."""
    inspector = inspect(connection)

    def columns(table: str) -> set[str]:
        found = inspector.get_columns(table) if inspector.has_table(table) else []
        return {column["name"] for column in found}

    if version_columns := columns(_VERSION_TABLE):
        if "version_num" in version_columns and columns(games.name) >= _OUR_COLUMNS:
            versions = connection.scalars(text(f"SELECT version_num FROM {_VERSION_TABLE}")).all()
            if len(versions) == 1 and re.fullmatch("[0-9]{4}", versions[0]):
                return str(versions[0])
        raise _in_the_way(_VERSION_TABLE)
    for table in metadata.tables:
        if inspector.has_table(table, inspector.default_schema_name):
            raise _in_the_way(table)
    return None


def refuse_newer(found: str | None) -> None:
    if found is not None and found not in revisions():
        raise SetupError(
            f"The database's schema ({found}) is newer than this release knows ({revisions()[0]}). "
            "It was left untouched: upgrade dealordice."
        )


def upgrade(connection: Connection) -> None:
    """Migrate inside the caller's transaction. The caller holds a lock against other processes."""
    refuse_newer(revision(connection))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    # This changes nothing, but a read-only database refuses it now rather than at the first move.
    connection.execute(update(games).where(false()).values(version=0))


def _in_the_way(table: str) -> SetupError:
    return SetupError(
        f'The database has another program\'s table "{table}". It was left untouched: '
        "name a database of dealordice's own in DEALORDICE_DATABASE_URL."
    )
