"""The way of a move: load, check, apply, save and record, in one transaction."""

from collections.abc import AsyncIterator, Callable, Container, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, NamedTuple

from pydantic_core import to_json

from dealordice.engine import access
from dealordice.engine.kind import Kind, S, Saved
from dealordice.engine.schemas import MAX_PAGE, NewGame
from dealordice.errors import GameNotFound, IdempotencyKeyReused, VersionMismatch
from dealordice.storage.database import Database
from dealordice.storage.records import EventRow, GameRow, Receipt, Records


class Retry(NamedTuple):
    key: str
    request_hash: str


class Attempt(NamedTuple):
    """Who asks for which move, and on what conditions."""

    game_id: str
    action: str
    token: str | None
    if_match: Container[int] | None = None
    retry: Retry | None = None


@dataclass(frozen=True, slots=True)
class Outcome(Generic[S]):
    game: Saved[S]
    replayed: bool = False


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(
        self, kind: Kind[S], state: S, request: NewGame, *, with_banker: bool = False
    ) -> tuple[Saved[S], dict[str, str]]:
        """The new game, and its tokens by the names that the answer gives them."""
        now = timestamp(datetime.now(UTC))
        game = Saved(access.new_id(), 0, now, now, request.title, request.player, state)
        tokens = {"token": access.new_token()} | ({"banker_token": access.new_token()} if with_banker else {})
        row = GameRow(
            id=game.id,
            kind=kind.name,
            version=game.version,
            created_at=now,
            updated_at=now,
            title=game.title,
            player=game.player,
            player_token_hash=access.hash_token(tokens["token"]),
            banker_token_hash=access.hash_token(tokens["banker_token"]) if with_banker else None,
            snapshot_format=kind.snapshot_format,
            snapshot=kind.dump(state),
        )
        await self._database.write(lambda records: records.add_game(row))
        return game, tokens

    async def read(self, kind: Kind[S], game_id: str) -> Saved[S]:
        access.require_id(game_id)
        return kind.load(await self._database.read(lambda records: _find(records, kind, game_id)))

    async def play(self, kind: Kind[S], attempt: Attempt, move: Callable[[S], S]) -> Outcome[S]:
        """A move that returns the state it was given succeeds and changes nothing."""
        access.require_id(attempt.game_id)
        return await self._database.write(lambda records: _play(records, kind, attempt, move))

    async def delete(self, kind: Kind[Any], attempt: Attempt) -> None:
        def unit(records: Records) -> None:
            row = _find(records, kind, attempt.game_id, lock=True)
            access.require_role(row, attempt.token, "player")
            _require_version(row, attempt.if_match)
            records.delete_game(row)

        access.require_id(attempt.game_id)
        await self._database.write(unit)

    async def events(self, game_id: str, after: int, until: int) -> Sequence[EventRow]:
        """The events after one version, up to another that the game is known to have reached."""
        if after >= until:
            return []
        events = await self._database.read(lambda records: records.events(game_id, after, until))
        if len(events) < until - after:
            raise GameNotFound  # It was deleted since it was read.
        return events

    async def event_pages(self, game_id: str, after: int, until: int) -> AsyncIterator[Sequence[EventRow]]:
        for start in range(after, until, MAX_PAGE):
            yield await self.events(game_id, start, min(start + MAX_PAGE, until))


def timestamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _play(records: Records, kind: Kind[S], attempt: Attempt, move: Callable[[S], S]) -> Outcome[S]:
    row = _find(records, kind, attempt.game_id, lock=True)
    game = kind.load(row)
    role = game.state.role_for(attempt.action)
    access.require_role(row, attempt.token, role)

    retry = attempt.retry
    if retry and (receipt := records.receipt(row.id, role, retry.key)):
        if receipt.request_hash != retry.request_hash:
            raise IdempotencyKeyReused
        return Outcome(kind.load(receipt.restore(row)), replayed=True)

    _require_version(row, attempt.if_match)
    before, after = game.state, move(game.state)
    if after is not before:
        now = timestamp(datetime.now(UTC))
        game = game.after_move(after, now)
        row = row.at(game.version, now, kind.snapshot_format, kind.dump(after))
        records.save_move(row, to_json(kind.event(before, game)).decode())
    if retry:
        records.add_receipt(Receipt.of(row, role, retry.key, retry.request_hash))
    return Outcome(game)


def _find(records: Records, kind: Kind[Any], game_id: str, *, lock: bool = False) -> GameRow:
    row = records.game(game_id, lock=lock)
    if row is None or row.kind != kind.name:
        raise GameNotFound
    return row


def _require_version(row: GameRow, if_match: Container[int] | None) -> None:
    if if_match is not None and row.version not in if_match:
        raise VersionMismatch(
            f'The game\'s ETag is now "{row.version}". Read it again, then choose your move.'
        )
