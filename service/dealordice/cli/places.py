"""Where the data is when DEALORDICE_DATABASE_URL does not say."""

from pathlib import Path

from dealordice.settings import Settings

HERE = Path("dealordice.db")  # which is `serve`'s default


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("dealordice", appauthor=False)


def hosts_file() -> Path:
    """Where `host` keeps its games, from any folder that has no database of its own."""
    return data_folder() / HERE


def names_a_database(settings: Settings) -> bool:
    return "database_url" in settings.model_fields_set


def url_of(file: Path) -> str:
    return f"sqlite:///{file}"
