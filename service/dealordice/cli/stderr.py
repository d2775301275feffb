"""What a command says beside its result, kept apart so that the result can be piped."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from dealordice.printable import printable_lines

T = TypeVar("T")


def warn(message: object) -> None:
    print(f"dealordice: {printable_lines(str(message))}", file=sys.stderr)


def with_progress(played: Iterable[T], games: int) -> Iterable[T]:
    console = Console(stderr=True)
    return track(played, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
