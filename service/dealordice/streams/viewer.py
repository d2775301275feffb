"""One open stream, as its channel sees it."""

import asyncio

from dealordice.streams import sse
from dealordice.streams.feed import Latest, Private
from dealordice.streams.outlet import Outlet


class Viewer:
    """Nothing is queued for it. It has only the newest state, which is sent when its client is ready.

    While its task has nothing to do, a ready client is written to directly. All else is left to the task.
    """

    __slots__ = ("_audience", "_outlet", "_woken", "due", "latest", "private")

    def __init__(
        self, latest: Latest, private: Private | None, outlet: Outlet | None, audience: str | None = None
    ) -> None:
        self.latest, self.private, self._outlet, self._audience = latest, private, outlet, audience
        self.due = True
        """Whether `latest` is yet to be sent."""
        self._woken: asyncio.Future[None] | None = None

    @property
    def lost(self) -> bool:
        return self.private is not None and self.private.lost

    def take(self) -> bytes:
        """Its own message, if it has one, and then the state."""
        self.due = False
        own, latest = self.private.take() if self.private else b"", self.latest
        return own if self.lost else own + latest.by_audience.get(self._audience, latest.message)

    def tell(self, latest: Latest) -> None:
        self.latest, self.due = latest, True
        if not (latest.final or self.lost) and (outlet := self._free_outlet()):
            outlet.write(self.take())
        else:
            self.wake()

    def beat(self) -> None:
        if outlet := self._free_outlet():
            outlet.write(sse.HEARTBEAT)
        else:
            self.wake()

    def wait(self) -> asyncio.Future[None]:
        self._woken = asyncio.get_running_loop().create_future()
        return self._woken

    def wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    def _free_outlet(self) -> Outlet | None:
        """A task that is not waiting may have an older message in hand, which must not be overtaken."""
        waiting = self._woken is not None and not self._woken.done()
        return self._outlet if waiting and self._outlet and self._outlet.ready else None
