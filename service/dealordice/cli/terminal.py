"""What the terminal games share: starting, asking, and leaving."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console

from dealordice.catalogue import KINDS
from dealordice.cli import resume
from dealordice.cli.client import GameClient, Interrupted, Refused, Ticket, connect
from dealordice.engine.mismatch import Mismatch
from dealordice.engine.verify import verify
from dealordice.errors import SetupError
from dealordice.money import CENTS, format_money
from dealordice.printable import printable_lines

T = TypeVar("T")

_COMMANDS = {"deal-or-no-deal": "deal", "chuck-a-luck": "dice", "quiz": "quiz"}

Url = Annotated[str | None, typer.Option(help="A server to play on. Without one, nothing is saved.")]
ApiKey = Annotated[str | None, typer.Option(envvar="DEALORDICE_API_KEY", help="If that server asks for one.")]
Currency = Annotated[str | None, typer.Option(help="Three letters, such as GBP. Default: USD.")]
Seed = Annotated[str | None, typer.Option(help="The same seed gives the same game.")]
Title = Annotated[str | None, typer.Option(help="Groups games for `dealordice export`.")]
Player = Annotated[str | None, typer.Option(help="Your name.")]

# Markup and emoji codes are off, so that a label shows as it was typed.
console = Console(markup=False, emoji=False, highlight=False)


class InvalidInput(Exception):
    """An answer that cannot be used, and why."""


def say(text: str = "", style: str | None = None) -> None:
    console.print(printable_lines(text), style=style, soft_wrap=True)


def money(units: float, currency: str = "USD") -> str:
    return format_money(round(units * CENTS), currency)


def draws(entered: bool, seed: str | None) -> dict[str, str]:
    """The field for --entered. Without the flag there is none, so that a --board file can choose."""
    if entered and seed:
        raise SetupError(
            "With --entered you say what came out, so there is nothing to seed. Leave out --seed."
        )
    return {"draws": "entered"} if entered else {}


def ask(
    question: str, use: Callable[[str], T], odds: Callable[[str], None] | None = None, hint: str = ""
) -> T:
    """Ask until `use` takes the answer. In a game that has `odds`, that word shows them, and asks again."""
    while True:
        say(question, "bold")
        if hint:
            say(hint, "dim")
        answer = input("> ").lstrip("\ufeff").strip()
        if not sys.stdin.isatty():
            say(answer if answer.isprintable() else "")  # A pipe does not echo.
        command, _, rest = answer.lower().partition(" ")
        try:
            if odds is None or command not in ("odds", "?", "help"):
                return use(answer.lower())
            odds(rest)
        except InvalidInput as error:
            say(str(error), "yellow")
        except Refused as refusal:
            say(refusal.plain, "yellow")


@contextmanager
def playing(
    kind: str,
    fields: dict[str, Any],
    ticket: Ticket | None,
    url: str | None,
    api_key: str | None,
    at_the_end: Callable[[GameClient], None] | None = None,
    *,
    has_odds: bool = True,
) -> Iterator[GameClient]:
    """Starts a game from the fields, or resumes the ticket's."""
    if ticket and not url:
        raise SetupError("--resume needs the server's --url. A game played without one is not saved.")
    if ticket and any(value is not None for value in fields.values()):
        raise SetupError("A resumed game keeps its own rules and names. Leave out the options for a new one.")
    client = None
    try:
        with connect(url, api_key) as http:
            client = (
                GameClient.resume(http, kind, ticket) if ticket else GameClient.create(http, kind, fields)
            )
            say(KINDS[kind].title, "bold yellow")
            if url:
                say(f"Others can watch at {client.url}/#/{kind}/{client.game['id']}", "dim")
            say('Type "odds" at any question. ' * has_odds + "Ctrl-C leaves.\n", "dim")
            yield client
            say(client.game["message"], "bold green")
            _check_draws(client, resumed=ticket is not None)
            if at_the_end:
                at_the_end(client)
    except (EOFError, KeyboardInterrupt, Interrupted) as leaving:
        if url and client:
            say(f"\nTo go on with this game, run:\n{resume.command(_COMMANDS[kind], client)}")
        if isinstance(leaving, Interrupted):
            raise
        say("\nGoodbye.")
        raise typer.Exit(130 if isinstance(leaving, KeyboardInterrupt) else 0) from None


def _check_draws(client: GameClient, *, resumed: bool) -> None:
    try:
        verify(KINDS, client.read("transcript"), client.commitment, entered=client.entered)
    except Mismatch as mismatch:
        raise SetupError(f"This game does NOT verify. {mismatch}") from None
    short = client.commitment[:16]
    if client.entered:
        say("The moves and payouts follow the rules. The draws were entered, so nothing proves them.", "dim")
    elif not resumed:
        say(f"The draws match the commitment made at the start, {short}.", "dim")
    elif client.ticket.commitment:
        say(f"The draws match the commitment that you gave, {short}.", "dim")
    else:
        say(
            f"The draws match the commitment that the server showed when you resumed, {short}. "
            "Without --commitment, that proves nothing about the draws before then.",
            "dim",
        )
