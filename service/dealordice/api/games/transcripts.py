"""A game's events as JSON, CSV or a workbook, in small parts."""

import json
from collections.abc import AsyncGenerator, AsyncIterator

from pydantic_core import to_json

from dealordice.api.workbooks.builder import Builder, Table
from dealordice.api.workbooks.fields import facts_of
from dealordice.engine.games import Games
from dealordice.engine.kind import S, Saved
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


async def fill_workbook(games: Games[S], game: Saved[S], book: Builder) -> None:
    currency = game.kind.summary(game.state)["currency"]
    table = Table("Transcript", game.kind.csv_columns, currency)
    await book.add_rows(table)  # With no events, it still has its headings.
    async for event in games.events(game.id, 0, game.version):
        await book.add_rows(table, game.kind.csv_rows(json.loads(event.body)))
    await book.add_facts("Game", currency, facts_of(game.view()))


async def _items(events: AsyncIterator[EventRow]) -> AsyncIterator[bytes]:
    separator = b""
    async for event in events:
        yield separator + event.body.encode()
        separator = b","
