"""When a server process begins to stop."""

import asyncio
import atexit
import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

_CONSOLE_CLOSED = 2  # Windows' CTRL_CLOSE_EVENT
_console_handlers: list[Any] = []  # Windows keeps no reference of its own.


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


def stop_on_hang_up() -> None:
    """Closing the terminal is as SIGTERM, except under nohup."""
    if sys.platform == "win32":
        import ctypes

        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def on_console_event(event: int) -> bool:
    """Windows calls this in a thread of its own. False passes the event on, as Ctrl-C needs."""
    if event == _CONSOLE_CLOSED:
        signal.raise_signal(signal.SIGTERM)
        time.sleep(60)  # Windows ends the process as soon as this returns.
    return False


def stop_with_parent(clean_up: Callable[[], None]) -> None:
    """A worker whose parent is killed would otherwise serve on, and hold the port."""
    if (parent := multiprocessing.parent_process()) is None:
        return

    def watch() -> None:
        parent.join()
        atexit.register(clean_up)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
