"""A game and all its events, as JSON or CSV, written a page at a time."""

import asyncio
import json
from collections.abc import AsyncIterator

from pydantic_core import to_json

from dealordice.engine.games import Games
from dealordice.engine.kind import Kind, S, Saved
from dealordice.spreadsheet import csv_header, csv_lines


async def as_json(games: Games, kind: Kind[S], game: Saved[S]) -> AsyncIterator[bytes]:
    yield b'{"game":%b,"events":[' % to_json(kind.view(game))
    separator = ""
    async for page in games.event_pages(game.id, 0, game.version):
        yield (separator + ",".join(event.body for event in page)).encode()
        separator = ","
        await asyncio.sleep(0)
    yield b"]}"


async def as_csv(games: Games, kind: Kind[S], game: Saved[S]) -> AsyncIterator[bytes]:
    yield csv_header(kind.csv_columns).encode()
    async for page in games.event_pages(game.id, 0, game.version):
        for event in page:
            yield csv_lines(kind.csv_columns, kind.csv_rows(json.loads(event.body))).encode()
            await asyncio.sleep(0)
