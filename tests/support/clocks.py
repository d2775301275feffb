"""A clock that tests set. It stands still in between, and every process that is given its file shares it.

`python -m tests.support.clocks serve ...` is a server on the clock whose file is named in SET_CLOCK.
"""

import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dealordice.engine import clock
from tests.support.processes import ROOT

START = datetime(2027, 1, 8, 12, tzinfo=UTC)
LOOK_SECONDS = 0.02  # A set clock jumps, so servers look at it more often than at a real one.
GAP_SECONDS = float("inf")  # Nor is a jump an outage.


class SetClock:
    def __init__(self, file):
        self.file = Path(file)

    def read(self):
        return datetime.fromisoformat(self.file.read_text())

    def set(self, moment):
        """To a datetime, or to a time as the API writes it."""
        draft = self.file.with_suffix(".next")
        draft.write_text(moment if isinstance(moment, str) else moment.isoformat())
        draft.replace(self.file)

    def advance(self, seconds):
        self.set(self.read() + timedelta(seconds=seconds))

    def after(self, seconds):
        """That far from now, as the API writes it."""
        return f"{self.read() + timedelta(seconds=seconds):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z"

    @property
    def server_options(self):
        """For `serve` and `launch`."""
        command = (sys.executable, "-m", "tests.support.clocks", "serve")
        return {"command": command, "SET_CLOCK": self.file, "PYTHONPATH": ROOT}


if __name__ == "__main__":
    from dealordice.__main__ import main
    from dealordice.rooms.timing import clock as room_clock
    from dealordice.rooms.timing import outages

    room_clock._LOOK_SECONDS = LOOK_SECONDS
    outages._GAP_SECONDS = GAP_SECONDS
    clock.moment = SetClock(os.environ["SET_CLOCK"]).read
    main()
