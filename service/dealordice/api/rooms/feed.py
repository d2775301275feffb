"""Rooms as streams see them."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dealordice.rooms.service import Rooms
from dealordice.streams import sse
from dealordice.streams.feed import Latest

_SHORTEST_PAUSE = 0.25  # With the first message, that is at most five in any second.
_PAUSE_PER_VIEWER = 0.000_15  # Telling a very large room must leave time for its answers.


@dataclass(frozen=True)
class RoomFeed:
    rooms: Rooms[Any]

    def pause(self, viewers: int) -> float:
        return max(_SHORTEST_PAUSE, viewers * _PAUSE_PER_VIEWER)

    async def versions(self, ids: Sequence[str]) -> Mapping[str, int]:
        return await self.rooms.versions(ids)

    async def latest(self, id: str) -> Latest:
        room = await self.rooms.read(id)
        return Latest(room.row.version, sse.state(room.view(), room.row.version))

    async def missed(self, id: str, after: int, until: int) -> AsyncGenerator[bytes]:
        yield b""  # The newest state says it all.
