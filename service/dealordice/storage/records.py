"""Every query, written once for both databases.

SQLAlchemy Core builds each statement and compiles it once. The driver then runs it directly: the columns
are plain text and integers, and Core's own execution costs several times what SQLite does.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from sqlalchemy import ClauseElement, Dialect, bindparam, column, delete, insert, select, table, update

from dealordice.storage.tables import events, games, receipts

IDS_PER_POLL = 100


class GameRow(NamedTuple):
    id: str
    kind: str
    version: int
    created_at: str
    updated_at: str
    title: str | None
    player: str | None
    player_token_hash: str
    banker_token_hash: str | None
    snapshot_format: int
    snapshot: str

    def at(self, version: int, updated_at: str, snapshot_format: int, snapshot: str) -> "GameRow":
        return self._replace(
            version=version, updated_at=updated_at, snapshot_format=snapshot_format, snapshot=snapshot
        )


class Receipt(NamedTuple):
    game_id: str
    role: str
    idempotency_key: str
    request_hash: str
    version: int
    updated_at: str
    snapshot_format: int
    snapshot: str

    @classmethod
    def of(cls, game: GameRow, role: str, key: str, request_hash: str) -> "Receipt":
        return cls(
            game.id,
            role,
            key,
            request_hash,
            game.version,
            game.updated_at,
            game.snapshot_format,
            game.snapshot,
        )

    def restore(self, game: GameRow) -> GameRow:
        return game.at(self.version, self.updated_at, self.snapshot_format, self.snapshot)


class EventRow(NamedTuple):
    version: int
    body: str


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...
    def execute(self, sql: Any, parameters: Mapping[str, Any], /) -> object: ...
    def fetchall(self) -> Sequence[Any]: ...


class Statements:
    """The SQL for one dialect, which must take its parameters by name."""

    def __init__(self, dialect: Dialect) -> None:
        def sql(statement: ClauseElement) -> str:
            return str(statement.compile(dialect=dialect))

        this_game = games.c.id == bindparam("id")
        changing = ("version", "updated_at", "snapshot_format", "snapshot")
        polled = [bindparam(f"id{place}", type_=games.c.id.type) for place in range(IDS_PER_POLL)]

        self.insert_game = sql(insert(games))
        self.select_game = sql(select(games).where(this_game))
        self.lock_game = sql(select(games).where(this_game).with_for_update())
        self.update_game = sql(
            update(games)
            .where(this_game, games.c.version == bindparam("previous"))
            .values({name: bindparam(name) for name in changing})
        )
        self.delete_game = sql(delete(games).where(this_game, games.c.version == bindparam("version")))
        self.select_games = sql(
            select(games)
            .where(games.c.id > bindparam("after"))
            .order_by(games.c.id)
            .suffix_with("LIMIT", bindparam("limit"))
        )
        self.select_versions = sql(select(games.c.id, games.c.version).where(games.c.id.in_(polled)))
        self.insert_event = sql(insert(events))
        self.select_events = sql(
            select(events.c.version, events.c.body)
            .where(events.c.game_id == bindparam("id"))
            .where(events.c.version > bindparam("after"), events.c.version <= bindparam("until"))
            .order_by(events.c.version)
        )
        self.insert_receipt = sql(insert(receipts))
        self.select_receipt = sql(
            select(receipts).where(*(key == bindparam(key.name) for key in receipts.primary_key))
        )
        self.select_revision = sql(select(table("alembic_version", column("version_num"))))


class Records:
    """What a unit of work can do with its connection."""

    def __init__(self, cursor: Cursor, statements: Statements) -> None:
        self._cursor = cursor
        self._sql = statements

    def add_game(self, game: GameRow) -> None:
        self._cursor.execute(self._sql.insert_game, game._asdict())

    def game(self, game_id: str, *, lock: bool = False) -> GameRow | None:
        """With `lock`, no other move touches this game until the transaction ends."""
        rows = self._rows(self._sql.lock_game if lock else self._sql.select_game, {"id": game_id})
        return GameRow._make(rows[0]) if rows else None

    def save_move(self, game: GameRow, event: str) -> None:
        """Replace the previous version of a locked game, and append the event that led here."""
        self._cursor.execute(
            self._sql.update_game,
            {
                "id": game.id,
                "previous": game.version - 1,
                "version": game.version,
                "updated_at": game.updated_at,
                "snapshot_format": game.snapshot_format,
                "snapshot": game.snapshot,
            },
        )
        if self._cursor.rowcount != 1:
            raise RuntimeError("The game changed while it should have been locked.")
        self._cursor.execute(
            self._sql.insert_event, {"game_id": game.id, "version": game.version, "body": event}
        )

    def delete_game(self, game: GameRow) -> bool:
        """Remove a game with its events and receipts, unless it has moved on since it was read."""
        self._cursor.execute(self._sql.delete_game, {"id": game.id, "version": game.version})
        return self._cursor.rowcount == 1

    def games(self, after_id: str, limit: int) -> list[GameRow]:
        return [
            GameRow._make(row)
            for row in self._rows(self._sql.select_games, {"after": after_id, "limit": limit})
        ]

    def versions(self, game_ids: Sequence[str]) -> dict[str, int]:
        """The versions of up to IDS_PER_POLL games. A deleted game is missing from the answer."""
        # Repeating ids to fill the list lets one prepared statement serve any number of them.
        ids = {f"id{place}": game_ids[place % len(game_ids)] for place in range(IDS_PER_POLL)}
        return dict(self._rows(self._sql.select_versions, ids))

    def events(self, game_id: str, after: int, until: int) -> list[EventRow]:
        rows = self._rows(self._sql.select_events, {"id": game_id, "after": after, "until": until})
        return [EventRow._make(row) for row in rows]

    def add_receipt(self, receipt: Receipt) -> None:
        self._cursor.execute(self._sql.insert_receipt, receipt._asdict())

    def receipt(self, game_id: str, role: str, key: str) -> Receipt | None:
        rows = self._rows(
            self._sql.select_receipt, {"game_id": game_id, "role": role, "idempotency_key": key}
        )
        return Receipt._make(rows[0]) if rows else None

    def revision(self) -> str | None:
        rows = self._rows(self._sql.select_revision, {})
        return str(rows[0][0]) if rows else None

    def _rows(self, sql: str, parameters: Mapping[str, Any]) -> Sequence[Any]:
        self._cursor.execute(sql, parameters)
        return self._cursor.fetchall()
