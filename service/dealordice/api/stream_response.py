"""Writes one viewer's stream to its connection.

FastAPI's own event responses cost three tasks and two queues a viewer, and encode each message for each.
"""

import asyncio
from contextlib import suppress
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from dealordice.api.services import Services
from dealordice.engine.kind import Kind, Saved
from dealordice.errors import GameNotFound, Unavailable
from dealordice.streams import sse
from dealordice.streams.viewer import Viewer


class StreamResponse(Response):
    media_type = "text/event-stream"

    def __init__(self, services: Services, kind: Kind[Any], game: Saved[Any], resume_after: int) -> None:
        self._runtime, self._kind, self._game, self._resume_after = services, kind, game, resume_after
        self.status_code, self.background = 200, None
        # These stop nginx and compressing proxies from holding messages back.
        self.init_headers({"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._runtime.streams.seat() as viewer:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            writing = asyncio.create_task(self._write(viewer, send))
            listening = asyncio.create_task(_until_disconnected(receive))
            try:
                await asyncio.wait([writing, listening, viewer.gone], return_when=asyncio.FIRST_COMPLETED)
            finally:
                listening.cancel()
                writing.cancel()
                with suppress(asyncio.CancelledError):
                    await writing

    async def _write(self, viewer: Viewer, send: Send) -> None:
        async def write(data: bytes) -> None:
            await send({"type": "http.response.body", "body": data, "more_body": True})

        game = self._game
        # If the missed moves cannot be read, just end: the client reconnects and is told why.
        with suppress(GameNotFound, Unavailable):
            async for page in self._runtime.games.event_pages(game.id, self._resume_after, game.version):
                await write(sse.moves(page))
            await write(sse.state(self._kind, game))
            if not game.state.finished:
                viewer.version = game.version
                with self._runtime.streams.follow(viewer, self._kind, game.id):
                    async for update in viewer.updates():
                        await write(update)
        await send({"type": "http.response.body"})


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
