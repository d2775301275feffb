"""CPU time from Linux's own clocks. The usual figures have steps of 10 ms, too coarse for an idle server."""

import time
from contextlib import suppress

import psutil


def cpu_seconds(pid: int) -> float:
    """Of that process, its threads and its children. Only children that have ended are counted coarsely."""
    parent = psutil.Process(pid)
    times = parent.cpu_times()
    total = float(times.children_user + times.children_system)
    for process in (parent, *parent.children(recursive=True)):
        with suppress(OSError):  # It has just ended.
            total += time.clock_gettime(_cpu_clock(process.pid))
    return total


def _cpu_clock(pid: int) -> int:
    """What clock_getcpuclockid(3) gives. Python does not have that function."""
    return ~pid << 3 | 2
