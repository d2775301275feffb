"""The stored rooms of one kind. Each change is one transaction that holds the room's lock."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from dealordice.engine import access, clock
from dealordice.engine.commands import Attempt, Command, Deferred, Fingerprinted
from dealordice.engine.games import OnChange
from dealordice.engine.kind import Json
from dealordice.engine.results import Created, Moved
from dealordice.engine.retention import erase_all
from dealordice.errors import Unavailable
from dealordice.paths import Paths
from dealordice.rooms import answer_store, codes, hosting, opening, receipts, retention, seating, store
from dealordice.rooms.answers import answer_fields
from dealordice.rooms.kind import RoomKind, T
from dealordice.rooms.requests import (
    AnswerRequest,
    CloseRequest,
    CountdownRequest,
    FeatureRequest,
    JoinRequest,
    LockRequest,
    NewRoom,
    RemoveRequest,
    SettleRequest,
)
from dealordice.rooms.rows import RoomRow, Standing
from dealordice.rooms.rules import Role
from dealordice.rooms.schemas import NewToken
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room
from dealordice.rooms.watching import SeatKey
from dealordice.storage.database import Database
from dealordice.storage.records import Records, Versions

R = TypeVar("R")
_Act = Callable[[RoomTransaction[T]], Deferred[Any] | None]

_PARTS_PER_READ, _ANSWERS_PER_READ = 10, 50  # Few, because a slow reader keeps a page of each in memory.


class StandingsPage(NamedTuple, Generic[T]):
    room: Room[T]
    rows: list[Standing]
    first_rank: int


class Rooms(Generic[T]):
    def __init__(self, kind: RoomKind[T], database: Database, paths: Paths, on_change: OnChange) -> None:
        self.kind = kind
        self._database = database
        self._paths = paths
        self._on_change = on_change

    # Anyone

    async def create(self, state: T, request: NewRoom) -> Created:
        tokens = {role: access.new_token() for role in state.roles}
        return await self._database.write(
            lambda records: opening.create(records, self.kind, self._paths, state, request, tokens)
        )

    async def read(self, room_id: str) -> Room[T]:
        return await self.look(room_id, RoomTransaction.with_leaders)

    async def role(self, room_id: str, token: str | None) -> Literal[Role, "seat"]:
        return await self.look(room_id, lambda tx: tx.role_of(token))

    async def standings(self, room_id: str, offset: int, limit: int) -> StandingsPage[T]:
        def page(tx: RoomTransaction[T]) -> StandingsPage[T]:
            rows = tx.seats.standings(offset, limit)
            return StandingsPage(tx.with_leaders(), rows, tx.rank(rows[0].score) if rows else 1)

        return await self.look(room_id, page)

    async def log(self, row: RoomRow) -> AsyncIterator[str]:
        """The events up to that version of the room, as the inside of a JSON list."""
        for start in range(0, row.log_parts, _PARTS_PER_READ):
            end = min(start + _PARTS_PER_READ, row.log_parts)
            read = partial(store.log_parts, room_id=row.id, after=start, until=end)
            for prompt, body in await self._database.read(read):
                if prompt:
                    async for fields in self._answers(row.id, prompt):
                        yield fields
                yield body
        await self.look(row.id, lambda _: None)  # If it was deleted meanwhile, parts may be missing.

    async def _answers(self, room_id: str, prompt: int) -> AsyncIterator[str]:
        read, after = partial(answer_store.page, room_id=room_id, prompt=prompt, limit=_ANSWERS_PER_READ), 0
        while page := await self._database.read(partial(read, after=after)):
            yield ("," if after else "") + answer_fields(page.items())
            after = max(page)

    async def versions(self, ids: Sequence[str]) -> Mapping[str, Versions]:
        return await self._database.read(lambda records: store.versions(records, ids))

    async def look(self, room_id: str, read: Callable[[RoomTransaction[T]], R]) -> R:
        return await self._database.read_consistent(
            lambda records: read(self._begin(records, room_id, lock=False))
        )

    # Seats

    async def join(self, room_id: str, request: JoinRequest, bearer: str | None) -> Created:
        token = request.token or access.new_token()
        return await self._change(room_id, lambda tx: seating.join(tx, request.name, token, bearer))

    async def seat(self, room_id: str, token: str | None) -> Json:
        return await self.look(room_id, lambda tx: tx.seat_view(tx.require_seat(token)))

    async def seat_key(self, room_id: str, token: str | None) -> SeatKey:
        seat = await self.look(room_id, lambda tx: tx.require_seat(token))
        return SeatKey(seat.standing.number, access.hash_token(token or ""))

    async def answer(self, room_id: str, token: str | None, request: AnswerRequest) -> Json:
        return await self._change(room_id, lambda tx: seating.answer(tx, token, request))

    async def start_game(self, room_id: str, token: str | None) -> Created:
        return await self._change(room_id, lambda tx: seating.start_game(tx, token))

    # The host

    async def play(self, attempt: Attempt, command: Command[T]) -> Moved:
        """One of the game's own moves, if it is never deferred."""
        return await self._host_move(attempt, command, lambda tx: hosting.play(tx, command))

    async def try_play(self, attempt: Attempt, command: Command[T]) -> Moved | Deferred[Any]:
        return await self._try_host_move(attempt, command, lambda tx: hosting.play(tx, command))

    async def settle(self, attempt: Attempt, request: SettleRequest) -> Moved:
        return await self._host_move(attempt, request, lambda tx: hosting.settle(tx, request))

    async def countdown(self, attempt: Attempt, request: CountdownRequest) -> Moved:
        return await self._host_move(
            attempt, request, lambda tx: hosting.countdown(tx, request.prompt, request.seconds)
        )

    async def lock(self, attempt: Attempt, request: LockRequest) -> Moved:
        return await self._host_move(attempt, request, lambda tx: hosting.lock(tx, request.locked))

    async def feature(self, attempt: Attempt, request: FeatureRequest) -> Moved:
        return await self._host_move(attempt, request, lambda tx: hosting.feature(tx, request.number))

    async def close(self, attempt: Attempt) -> Moved:
        return await self._host_move(attempt, CloseRequest(), hosting.close)

    async def remove(self, attempt: Attempt, request: RemoveRequest) -> Moved:
        game_ids: list[str] = []

        def remove_seats(tx: RoomTransaction[T]) -> None:
            game_ids[:] = hosting.remove(tx, request)

        moved = await self._host_move(attempt, request, remove_seats)
        if not moved.replayed:
            await self._erase(game_ids)
        return moved

    async def new_token(self, attempt: Attempt, number: int) -> NewToken:
        return await self._as_host(attempt, lambda tx: hosting.new_token(tx, number))

    async def rematch(self, attempt: Attempt, title: str | None, admit: Callable[[int], None]) -> Created:
        return await self._as_host(attempt, lambda tx: opening.rematch(tx, title, admit))

    async def delete(self, attempt: Attempt) -> None:
        await self._erase(await self._as_host(attempt, lambda tx: retention.mark_deleted(tx.records, tx.row)))
        with suppress(Unavailable):  # The room is gone already, and the next sweep takes what is left.
            await retention.erase(self._database, attempt.id)

    async def _erase(self, game_ids: Sequence[str]) -> None:
        for game_id in game_ids:
            self._on_change(game_id)
        await erase_all(self._database, game_ids)

    async def _host_move(self, attempt: Attempt, request: Fingerprinted, act: _Act[T]) -> Moved:
        moved = await self._try_host_move(attempt, request, act)
        assert not isinstance(moved, Deferred)
        return moved

    async def _try_host_move(
        self, attempt: Attempt, request: Fingerprinted, act: _Act[T]
    ) -> Moved | Deferred[Any]:
        """A move that takes an Idempotency-Key."""
        return await self._change(attempt.id, lambda tx: receipts.act_once(tx, attempt, request, act))

    async def _as_host(self, attempt: Attempt, act: Callable[[RoomTransaction[T]], R]) -> R:
        def checked(tx: RoomTransaction[T]) -> R:
            tx.require_role("host", attempt.token)
            return act(tx)

        return await self._change(attempt.id, checked)

    async def _change(self, room_id: str, act: Callable[[RoomTransaction[T]], R]) -> R:
        def unit(records: Records) -> tuple[R, RoomRow]:
            tx = self._begin(records, room_id, lock=True)
            return act(tx), tx.row

        result, row = await self._database.write(unit, room_id)
        self._on_change(room_id, urgent=row.urgent_version == row.version)
        return result

    def _begin(self, records: Records, room_id: str, *, lock: bool) -> RoomTransaction[T]:
        return RoomTransaction.begin(records, self.kind, self._paths, room_id, lock=lock)


async def find_by_code(database: Database, typed: str) -> RoomRow | None:
    code = codes.read_code(typed)
    row = await database.read(lambda records: store.newest_with_code(records, code)) if code else None
    expired = row and row.finished_at and row.finished_at < clock.days_ago(codes.DAYS_AFTER_THE_FINISH)
    return None if expired else row
