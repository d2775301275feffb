from dealordice.cli.env_file import EnvFile
from dealordice.cli.stored import database_url
from dealordice.storage import schema
from dealordice.storage.connect import open_database


def migrate(_: EnvFile = None) -> None:
    """Create or upgrade the database's tables. `serve` does this too."""
    open_database(database_url()).migrate()
    print(f"The database is up to date, at schema {schema.revisions()[0]}.")
