"""What the two terminal games share: starting, asking, and leaving."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console

from dealordice.catalogue import KINDS
from dealordice.cli.client import GameClient, Refused, connect
from dealordice.engine.verify import Mismatch, verify
from dealordice.errors import SetupError
from dealordice.money import CENTS, format_money

T = TypeVar("T")

Url = Annotated[str | None, typer.Option(help="A server to play on. Without one, nothing is saved.")]
ApiKey = Annotated[str | None, typer.Option(envvar="DEALORDICE_API_KEY", help="If that server asks for one.")]
Seed = Annotated[str | None, typer.Option(help="The same seed gives the same game.")]
Title = Annotated[str | None, typer.Option(help="Groups games for `dealordice export`.")]
Player = Annotated[str | None, typer.Option(help="Your name.")]

# Markup and emoji codes are off, so that a label shows as it was typed.
console = Console(markup=False, emoji=False, highlight=False)


class InvalidInput(Exception):
    """An answer that cannot be used, and why."""


def say(text: str = "", style: str | None = None) -> None:
    console.print(text, style=style, soft_wrap=True)


def money(units: float, currency: str = "USD") -> str:
    return format_money(round(units * CENTS), currency)


def ask(question: str, use: Callable[[str], T], odds: Callable[[str], None]) -> T:
    """Ask until `use` takes the answer. "odds" shows the odds, and asks again."""
    while True:
        say(question, "bold")
        answer = input("> ").lstrip("\ufeff").strip()
        if not sys.stdin.isatty():
            say(answer if answer.isprintable() else "")  # A pipe does not echo.
        command, _, rest = answer.lower().partition(" ")
        try:
            if command not in ("odds", "?", "help"):
                return use(answer.lower())
            odds(rest)
        except (InvalidInput, Refused) as error:
            say(str(error), "yellow")


@contextmanager
def playing(kind: str, fields: dict[str, Any], url: str | None, api_key: str | None) -> Iterator[GameClient]:
    try:
        with connect(url, api_key) as http:
            client = GameClient(http, kind, fields)
            say(KINDS[kind].title, "bold yellow")
            if url:
                say(
                    f"Others can watch at {str(http.base_url).rstrip('/')}/#/{kind}/{client.game['id']}",
                    "dim",
                )
            say('Type "odds" at any question. Ctrl-C leaves.\n', "dim")
            yield client
            say(client.game["message"], "bold green")
            _check_draws(client)
    except (EOFError, KeyboardInterrupt) as leaving:
        say("\nGoodbye.")
        raise typer.Exit(130 if isinstance(leaving, KeyboardInterrupt) else 0) from None


def _check_draws(client: GameClient) -> None:
    try:
        verify(KINDS, client.read("transcript"), client.commitment)
    except Mismatch as mismatch:
        raise SetupError(f"This game does NOT verify. {mismatch}") from None
    say(f"The draws match the commitment made at the start, {client.commitment[:16]}.", "dim")
