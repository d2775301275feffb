"""Looks into a database from outside the service."""

import sqlite3
from contextlib import closing, contextmanager

import psycopg
from sqlalchemy import NullPool, create_engine


@contextmanager
def connected(url):
    engine = create_engine(url.replace("postgres://", "postgresql+psycopg://"), poolclass=NullPool)
    with engine.begin() as connection:
        yield connection


def sql(url, statement):
    with connected(url) as connection:
        result = connection.exec_driver_sql(statement)
        return [tuple(row) for row in result] if result.returns_rows else None


def restore(url, folder):
    """Loads the folder's dump for this kind of database."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript((folder / "sqlite.sql").read_text("utf-8"))
    else:
        with psycopg.connect(url) as connection:
            connection.execute((folder / "postgres.sql").read_text("utf-8"))
