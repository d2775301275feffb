"""Standard output and error that never keep the server waiting.

A terminal that is paused, or a pipe that nobody reads, blocks whoever writes to it. So a thread does the
writing, and lines are dropped once too many are waiting for it.
"""

import atexit
import logging
import os
import stat
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TextIO

from dealordice.server import metrics

MAX_WAITING_BYTES = 4 * 1024 * 1024

# Linux keeps a write to a pipe whole up to this size, so workers that share one don't mix their lines.
_BATCH_BYTES = 4096
# Waking the thread for every line would slow the requests down.
_PAUSE_SECONDS = 0.02
_EXIT_SECONDS = 1

logger = logging.getLogger(__name__)


def never_block() -> None:
    """Replaces sys.stdout and sys.stderr, so that it also holds for warnings and a plug-in's print()."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is not None and stream is getattr(sys, f"__{name}__"):
            setattr(sys, name, Output(stream))


class Output:
    """Stands in for a text stream. Only writing differs."""

    def __init__(self, stream: TextIO) -> None:
        with suppress(OSError):
            stream.flush()
        self._stream = stream
        # Unbuffered, because Python could not exit while a blocked thread held a buffer's lock.
        self._file = open(stream.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = 0
        self._unreported_drops = 0
        self._changed = threading.Condition()
        # A file has no reader to wait for. Written at once, it keeps the last lines before a crash.
        self._is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
        if not self._is_file:
            threading.Thread(target=self._write_forever, name="output", daemon=True).start()
            atexit.register(self._finish)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def flush(self) -> None:
        """Whatever is waiting is written as soon as it can be."""

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def write(self, text: str) -> int:
        data = text.encode(self._stream.encoding, "backslashreplace")
        if self._is_file:
            if self._write_now(data):
                self._report_drops()
            return len(text)
        with self._changed:
            if self._waiting_bytes >= MAX_WAITING_BYTES:
                self._drop(data)
            else:
                self._waiting.append(data)
                self._waiting_bytes += len(data)
                self._changed.notify_all()
        return len(text)

    def _write_forever(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
            time.sleep(_PAUSE_SECONDS)
            while self._waiting:
                batch = self._take_batch()
                written = self._write_now(batch)
                with self._changed:
                    self._waiting_bytes -= len(batch)
                    self._changed.notify_all()
                if written and self._waiting_bytes < MAX_WAITING_BYTES // 2:
                    self._report_drops()

    def _take_batch(self) -> bytes:
        batch = self._waiting.popleft()
        while self._waiting and len(batch) + len(self._waiting[0]) <= _BATCH_BYTES:
            batch += self._waiting.popleft()
        return batch

    def _write_now(self, data: bytes) -> bool:
        try:
            while data:
                if (written := self._file.write(data)) is None:  # Another program made it non-blocking.
                    time.sleep(_PAUSE_SECONDS)
                data = data[written or 0 :]
        except OSError:  # A full disk, or a reader that has gone, must not fail a move.
            self._drop(data)
        return not data

    def _drop(self, data: bytes) -> None:
        lines = data.count(b"\n")
        metrics.DROPPED_LOG_LINES.inc(lines)
        with self._changed:
            self._unreported_drops += lines

    def _report_drops(self) -> None:
        if self._unreported_drops:
            with self._changed:
                lines, self._unreported_drops = self._unreported_drops, 0
            logger.error("%d lines were dropped while %s was blocked.", lines, self._stream.name)

    def _finish(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting_bytes, _EXIT_SECONDS)
