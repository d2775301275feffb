"""The seats that have the ranks 1 to 3."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine
from itertools import groupby
from typing import Any

from dealordice.money import to_units
from dealordice.rooms.ranking import ranked
from dealordice.rooms.rows import Standing
from dealordice.rooms.schemas import Podium, PodiumPlace
from dealordice.rooms.transaction import RoomTransaction

_PLACES, _NAMES = 3, 5
_KEPT = 1_000


def podium_of(tx: RoomTransaction[Any]) -> Podium:
    by_rank = groupby(ranked(tx.seats.standings()), key=lambda pair: pair[1])
    return {
        "items": [
            _place(rank, [seat for seat, _ in pairs]) for rank, pairs in by_rank if rank and rank <= _PLACES
        ]
    }


def _place(place: int, seats: list[Standing]) -> PodiumPlace:
    return {
        "place": place,
        "score": to_units(seats[0].rank_key),
        "label": seats[0].label if len({seat.label for seat in seats}) == 1 else None,
        "seats": len(seats),
        "names": [seat.name for seat in seats[:_NAMES]],
    }


class PodiumCache:
    """Thousands of phones ask at once, so each version of a room has its podium worked out once."""

    def __init__(self) -> None:
        self._tasks: OrderedDict[tuple[str, int], asyncio.Task[Podium]] = OrderedDict()

    async def get(
        self, room_id: str, version: int, work_out: Callable[[], Coroutine[Any, Any, Podium]]
    ) -> Podium:
        task = self._tasks.get((room_id, version))
        if task is None or (task.done() and task.exception()):
            task = self._tasks[room_id, version] = asyncio.create_task(work_out())
            if len(self._tasks) > _KEPT:
                self._tasks.popitem(last=False)
        return await asyncio.shield(task)
