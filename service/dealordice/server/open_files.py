"""How many files a process may have open, and how they are shared out. Each connection is one."""

import sys
from contextlib import suppress

# macOS reports no hard limit, yet refuses a number above kern.maxfilesperproc, which is at least 10,240.
_WORTH_ASKING_FOR = (1_048_576, 65_536, 24_576, 10_240)
_WINDOWS_SELECT_LIMIT = 512


def raise_limit(workers: int) -> int:
    """Returns the new limit. The usual 1,024, or 256 on macOS, is far below MAX_STREAMS."""
    if sys.platform == "win32":
        # Windows has no such limit, but several workers each run on select(), which has one.
        return _WORTH_ASKING_FOR[0] if workers == 1 else _WINDOWS_SELECT_LIMIT
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return _WORTH_ASKING_FOR[0]
    for number in _WORTH_ASKING_FOR:
        wanted = number if hard == resource.RLIM_INFINITY else min(number, hard)
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft


def for_connections(files: int) -> int:
    """The rest are for the database, the page's files while they are sent, and `for_accepting`."""
    return max(1, files - files // 8 - 64)


def for_accepting(files: int) -> int:
    """For connections that have been accepted, and have yet to be admitted or closed."""
    return max(1, files // 16)
