"""Fills a database with SQL, where requests would take too long."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Table, create_engine

from benchmarks.load import bearer
from dealordice.storage import tables
from tests.support.processes import Server

_ID_LENGTH, _NUMBER_LENGTH = 32, 6


class SeatedRoom(NamedTuple):
    """`host` and `seats` are Authorization headers."""

    path: str
    host: str
    seats: Sequence[str]


def seated_room(server: Server, root: str, seats: int, *, closed: bool = False) -> SeatedRoom:
    def post(path: str, fields: dict[str, Any], **options: Any) -> Any:
        return server.http.post(path, json=fields, **options).raise_for_status().json()

    room = post(f"{root}/rooms", {})
    path = f"{root}/rooms/{room['id']}"
    tokens = [post(f"{path}/seats", {"name": f"Seat {number}"})["token"] for number in range(1, seats + 1)]
    if closed:
        post(f"{path}/close", {}, headers={"Authorization": f"Bearer {room['token']}"})
    return SeatedRoom(path, bearer(room["token"]), [bearer(token) for token in tokens])


def copy_room(url: str, room: SeatedRoom, copies: int) -> list[SeatedRoom]:
    """Each copy has its own id and code, and the same seats, tokens and log. Answers are not copied."""
    folder, _, room_id = room.path.rpartition("/")
    prefix, first = secrets.token_hex(_ID_LENGTH)[: _ID_LENGTH - _NUMBER_LENGTH], 10 ** (_NUMBER_LENGTH - 1)
    new_id = f"'{prefix}' || (n + {first})"

    def copying(table: Table, key: str, *unique: str) -> str:
        columns = [column.name for column in table.columns if column.computed is None]
        values = [new_id if name in (key, *unique) else name for name in columns]
        return (
            f"{_counting_to(copies)} INSERT INTO {table.name} ({', '.join(columns)}) "
            f"SELECT {', '.join(values)} FROM numbers, {table.name} WHERE {key} = '{room_id}' ORDER BY n"
        )

    parts = (tables.seats, tables.room_ranks, tables.room_log)
    _stock(url, copying(tables.rooms, "id", "code"), *(copying(table, "room_id") for table in parts))
    return [room._replace(path=f"{folder}/{prefix}{first + n}") for n in range(1, copies + 1)]


def _counting_to(last: int) -> str:
    return f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})"


def repeat_last_answers(url: str) -> None:
    """Every seat answers its room's open prompt as it did the one before. Streams are not told."""
    _execute(
        url,
        "INSERT INTO room_answers (room_id, prompt, seat, body) SELECT room_id, rooms.prompt, seat, body "
        "FROM room_answers JOIN rooms ON rooms.id = room_id WHERE room_answers.prompt = rooms.prompt - 1",
        "UPDATE seats SET answer_prompt = answer_prompt + 1",
        "UPDATE rooms SET answered = seats",
    )


def repeat_last_round(url: str) -> None:
    """Every seat of a quiz answers the open prompt as it did two prompts ago. Streams are not told."""
    _execute(
        url,
        "INSERT INTO room_answers (room_id, prompt, seat, body, own_body) "
        "SELECT room_id, rooms.prompt, seat, body, own_body "
        "FROM room_answers JOIN rooms ON rooms.id = room_id WHERE room_answers.prompt = rooms.prompt - 2",
        "UPDATE seats SET answer_prompt = rooms.prompt FROM rooms, room_answers AS answer "
        "WHERE rooms.id = seats.room_id "
        "AND (answer.room_id, answer.prompt, answer.seat) = (rooms.id, rooms.prompt, seats.number)",
        "UPDATE rooms SET answered = still_in - sitting_out",
    )


def _stock(url: str, *statements: str) -> None:
    # What the stocking leaves to tidy up is no part of what is measured.
    tidying = (
        ["PRAGMA wal_checkpoint(TRUNCATE)"] if url.startswith("sqlite") else ["VACUUM ANALYZE", "CHECKPOINT"]
    )
    _execute(url, *statements, *tidying)


def _execute(url: str, *statements: str) -> None:
    engine = create_engine(url.replace("postgres://", "postgresql+psycopg://"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
    engine.dispose()
