"""A game's events as JSON, CSV or a workbook, in small parts."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from datetime import datetime

from pydantic_core import to_json

from dealordice.api.workbooks.builder import Builder, Table
from dealordice.api.workbooks.fields import facts_of
from dealordice.engine.games import Games
from dealordice.engine.kind import Json, S, Saved
from dealordice.spreadsheet import csv_header, csv_lines
from dealordice.storage.records import EventRow


async def event_page(games: Games[S], game: Saved[S], after: int, limit: int) -> AsyncGenerator[bytes]:
    until = min(after + limit, game.version)
    yield b'{"items":['
    async for item in _items(games.events(game.id, after, until)):
        yield item
    yield b'],"next_after":%b}' % to_json(until if until < game.version else None)


async def as_json(games: Games[S], game: Saved[S]) -> AsyncGenerator[bytes]:
    yield b'{"game":%b,"events":[' % to_json(game.view())
    async for item in _items(games.events(game.id, 0, game.version)):
        yield item
    yield b"]}"


async def as_csv(games: Games[S], game: Saved[S], *, excel: bool) -> AsyncGenerator[bytes]:
    columns = game.kind.csv_columns
    yield csv_header(columns, excel=excel).encode()
    async for event in games.events(game.id, 0, game.version):
        yield csv_lines(columns, game.kind.csv_rows(json.loads(event.body))).encode()


async def fill_workbook(games: Games[S], game: Saved[S], book: Builder) -> Json:
    currency, view = game.kind.summary(game.state)["currency"], game.view()
    table = Table("Transcript", (*game.kind.csv_columns, "seconds"), currency)
    await book.add_rows(table)  # With no events, it still has its headings.
    async for event in timed_events(games, game):
        await book.add_rows(table, game.kind.csv_rows(event))
    await book.add_facts("Game", currency, facts_of(view))
    return view


async def timed_events(games: Games[S], game: Saved[S]) -> AsyncIterator[Json]:
    """Each has `seconds`: the time since the move before it. A correction does not restart that time."""
    since = datetime.fromisoformat(game.created_at)
    async for row in games.events(game.id, 0, game.version):
        event = json.loads(row.body)
        at = datetime.fromisoformat(event["at"])
        yield {**event, "seconds": (at - since).total_seconds()}
        if event["type"] != "correct":
            since = at


async def _items(events: AsyncIterator[EventRow]) -> AsyncIterator[bytes]:
    separator = b""
    async for event in events:
        yield separator + event.body.encode()
        separator = b","
