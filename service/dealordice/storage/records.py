"""The games' queries, written once for both databases.

SQLAlchemy Core builds each statement and compiles it once. The driver then runs it directly: the columns
are plain text and integers, and Core's own execution costs several times what SQLite does.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from sqlalchemy import (
    ClauseElement,
    Column,
    Delete,
    Dialect,
    Integer,
    Select,
    Table,
    bindparam,
    column,
    delete,
    insert,
    literal_column,
    select,
    table,
    tuple_,
    update,
)

from dealordice.storage.lists import IsListed, listed
from dealordice.storage.tables import DELETED, IS_DELETED, WITH_NAMES, events, games, receipts

ONE = literal_column("1", Integer)  # SQLAlchemy would turn a plain 1 into a parameter.
_ROWS_PER_ERASE = 200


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
    no_op_keys: int = 0  # how many keyed requests changed nothing
    room_id: str | None = None


class Receipt(NamedTuple):
    game_id: str
    role: str
    idempotency_key: str
    request_hash: str
    version: int
    updated_at: str
    snapshot_format: int
    snapshot: str


class EventRow(NamedTuple):
    version: int
    body: str


class Versions(NamedTuple):
    newest: int
    urgent: int
    """That of the last change which viewers must be told of at once."""


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...
    def execute(self, sql: Any, parameters: Any, /) -> object: ...
    def executemany(self, sql: Any, rows: Iterable[Any], /) -> object: ...
    def fetchall(self) -> Sequence[Any]: ...


class Compiled(NamedTuple):
    sql: str
    bind: Callable[[Mapping[str, object]], object]
    """From parameters by name, gives what the driver takes."""


class Statements(dict[ClauseElement, Compiled]):
    """Each statement in one dialect. SQLite's driver binds three times as fast by position as by name."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect

    def __missing__(self, statement: ClauseElement) -> Compiled:
        compiled = statement.compile(dialect=self._dialect)
        names: list[str] | None = getattr(compiled, "positiontup", None)
        self[statement] = Compiled(str(compiled), _by_name if names is None else _by_position(names))
        return self[statement]


def _by_name(parameters: Mapping[str, object]) -> object:
    return parameters


def _by_position(names: Sequence[str]) -> Callable[[Mapping[str, object]], object]:
    """`itemgetter` gives a tuple only for several names."""
    return itemgetter(*names) if len(names) > 1 else lambda parameters: [parameters[name] for name in names]


def assigning(*columns: str) -> dict[str, Any]:
    """The values of an UPDATE that sets each column to the parameter of its name."""
    return {name: bindparam(name) for name in columns}


def limited(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """With the parameter `limit`. Core's own limit() would add an offset parameter on SQLite."""
    return query.suffix_with("LIMIT", bindparam("limit"))


def erasing(rows: Table, owner: str) -> ClauseElement:
    """Deletes up to `limit` of the rows whose owner is `id`."""
    owned, key = rows.c[owner] == bindparam("id"), [part for part in rows.primary_key if part.name != owner]
    some = limited(select(*key).where(owned).correlate(None))
    return delete(rows).where(owned, tuple_(*key).in_(some))


def versions_query(rows: Table, urgent: Column[int]) -> ClauseElement:
    return select(rows.c.id, rows.c.version, urgent.label("urgent")).where(IsListed(rows.c.id, "ids"))


_THIS_GAME = games.c.id == bindparam("id")
_INSERT_GAME = insert(games)
_SELECT_GAME = select(games).where(_THIS_GAME)
_LOCK_GAME = _SELECT_GAME.with_for_update()
_LOCK_LONE_GAME = _LOCK_GAME.where(games.c.room_id.is_(None))
_UPDATE_GAME = (
    update(games)
    .where(_THIS_GAME, games.c.version == bindparam("previous"))
    .values(assigning("version", "updated_at", "snapshot_format", "snapshot"))
)
_COUNT_NO_OP_KEY = update(games).where(_THIS_GAME).values(no_op_keys=games.c.no_op_keys + ONE)
_MARK_DELETED = (
    update(games)
    .where(_THIS_GAME, games.c.version == bindparam("previous"))
    .values(assigning("kind", "version", "title", "player", "snapshot"))
)
_SELECT_DELETED = select(games.c.id).where(IS_DELETED)
_ERASING = (erasing(receipts, "game_id"), erasing(events, "game_id"))
_DELETE_GAME = delete(games).where(_THIS_GAME)
_SELECT_GAMES = limited(select(games).where(games.c.id > bindparam("after")).order_by(games.c.id))
_SELECT_VERSIONS = versions_query(games, games.c.version)
_INSERT_EVENT = insert(events)
_SELECT_EVENTS = (
    select(events.c.version, events.c.body)
    .where(events.c.game_id == bindparam("id"))
    .where(events.c.version > bindparam("after"), events.c.version <= bindparam("until"))
    .order_by(events.c.version)
)
_INSERT_RECEIPT = insert(receipts)
_SELECT_RECEIPT = select(receipts).where(*(key == bindparam(key.name) for key in receipts.primary_key))
_SELECT_REVISION = select(table("alembic_version", column("version_num")))


class Records:
    """What a unit of work can do with its connection."""

    def __init__(self, cursor: Cursor, statements: Statements) -> None:
        self._cursor = cursor
        self._statements = statements
        self.erased_names = False

    def select(self, query: ClauseElement, /, **parameters: object) -> Sequence[Any]:
        sql, bind = self._statements[query]
        self._cursor.execute(sql, bind(parameters))
        return self._cursor.fetchall()

    def change(self, statement: ClauseElement, /, **parameters: object) -> int:
        """Returns how many rows it changed."""
        sql, bind = self._statements[statement]
        self._cursor.execute(sql, bind(parameters))
        self._note_erasure(statement)
        return self._cursor.rowcount

    def change_each(self, statement: ClauseElement, rows: Iterable[Mapping[str, object]]) -> None:
        sql, bind = self._statements[statement]
        self._cursor.executemany(sql, map(bind, rows))
        self._note_erasure(statement)

    def add_game(self, game: GameRow) -> None:
        self.change(_INSERT_GAME, **game._asdict())

    def game(self, game_id: str, *, lock: bool = False) -> GameRow | None:
        """With `lock`, no other move touches this game until the transaction ends."""
        rows = self.select(_LOCK_GAME if lock else _SELECT_GAME, id=game_id)
        return GameRow._make(rows[0]) if rows else None

    def game_locked_if_lone(self, game_id: str) -> GameRow | None:
        """A seat's game is read with no lock, since its room must be locked first.

        Waiting here for each game that a busy room has locked would also use up the connections.
        """
        rows = self.select(_LOCK_LONE_GAME, id=game_id)
        return GameRow._make(rows[0]) if rows else self.game(game_id)

    def save_move(
        self, game_id: str, version: int, at: str, snapshot_format: int, snapshot: str, event: str
    ) -> None:
        """Replace the previous version of a locked game, and append the event that led here."""
        if not self.change(
            _UPDATE_GAME,
            id=game_id,
            previous=version - 1,
            version=version,
            updated_at=at,
            snapshot_format=snapshot_format,
            snapshot=snapshot,
        ):
            raise RuntimeError("The game changed while it should have been locked.")
        self.change(_INSERT_EVENT, game_id=game_id, version=version, body=event)

    def count_no_op_key(self, game_id: str) -> None:
        self.change(_COUNT_NO_OP_KEY, id=game_id)

    def mark_deleted(self, game: GameRow) -> bool:
        """False if it has moved on since it was read. The version rises, so that streams notice."""
        blanked = {"kind": DELETED, "title": None, "player": None, "snapshot": ""}
        return (
            self.change(_MARK_DELETED, id=game.id, previous=game.version, version=game.version + 1, **blanked)
            > 0
        )

    def deleted_games(self) -> list[str]:
        return [game_id for (game_id,) in self.select(_SELECT_DELETED)]

    def erase_some(self, game_id: str) -> bool:
        """One bounded step in removing a locked game that is marked as deleted. True once nothing is left."""
        return self.erase_step(game_id, *_ERASING, _DELETE_GAME)

    def erase_step(self, owner_id: str, *statements: ClauseElement) -> bool:
        """Runs `erasing` statements in order until the step is full. True if they all had their turn."""
        left = _ROWS_PER_ERASE
        for statement in statements:
            if not left:
                return False
            left -= self.change(statement, id=owner_id, limit=left)
        return True

    def games(self, after_id: str, limit: int) -> list[GameRow]:
        return [GameRow._make(row) for row in self.select(_SELECT_GAMES, after=after_id, limit=limit)]

    def versions(self, ids: Sequence[str], query: ClauseElement = _SELECT_VERSIONS) -> dict[str, Versions]:
        """Whatever has been erased is missing from the answer."""
        return {id: Versions(newest, urgent) for id, newest, urgent in self.select(query, ids=listed(ids))}

    def events(self, game_id: str, after: int, until: int) -> list[EventRow]:
        rows = self.select(_SELECT_EVENTS, id=game_id, after=after, until=until)
        return [EventRow._make(row) for row in rows]

    def add_receipt(self, receipt: Receipt) -> None:
        self.change(_INSERT_RECEIPT, **receipt._asdict())

    def receipt(self, game_id: str, role: str, key: str) -> Receipt | None:
        rows = self.select(_SELECT_RECEIPT, game_id=game_id, role=role, idempotency_key=key)
        return Receipt._make(rows[0]) if rows else None

    def revision(self) -> str | None:
        rows = self.select(_SELECT_REVISION)
        return str(rows[0][0]) if rows else None

    def _note_erasure(self, statement: ClauseElement) -> None:
        if isinstance(statement, Delete) and statement.table in WITH_NAMES:
            self.erased_names = True
