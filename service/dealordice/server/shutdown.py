"""When a server process begins to stop."""

import asyncio
import atexit
import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def on_stop_signal(callback: Callable[[], None]) -> Iterator[None]:
    """Call back on the event loop at SIGINT or SIGTERM, then pass the signal to the server's handler.

    uvicorn tells the application only after every connection has closed, and a stream never closes by itself.
    """
    loop = asyncio.get_running_loop()
    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    previous = {int(number): handler for number in signals if callable(handler := signal.getsignal(number))}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        previous[number](number, frame)

    for number in previous:
        signal.signal(number, handle)
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def stop_with_parent(clean_up: Callable[[], None]) -> None:
    """A worker whose parent is killed would otherwise serve on, and hold the port."""
    if (parent := multiprocessing.parent_process()) is None:
        return

    def watch() -> None:
        parent.join()
        atexit.register(clean_up)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
