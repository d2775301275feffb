"""The options that take up a game on a server again, and the command that gives them."""

import re
import shlex
from typing import Annotated

import typer

from dealordice.cli import typed
from dealordice.cli.client import GameClient, Ticket
from dealordice.errors import SetupError

_PANEL = "Resuming a game on a server"

GameId = Annotated[
    str | None, typer.Option("--resume", metavar="ID", help="The game's id.", rich_help_panel=_PANEL)
]
Token = Annotated[str | None, typer.Option(help="The player's token.", rich_help_panel=_PANEL)]
BankerToken = Annotated[str | None, typer.Option(help="A human banker's token.", rich_help_panel=_PANEL)]
Commitment = Annotated[
    str | None, typer.Option(help="The commitment that the game began with.", rich_help_panel=_PANEL)
]


def ticket(
    game_id: str | None, token: str | None, commitment: str | None, banker_token: str | None = None
) -> Ticket | None:
    if game_id is None:
        if token or commitment or banker_token:
            raise SetupError("A token or a commitment is for a game that has begun. Add --resume and its id.")
        return None
    if not re.fullmatch("[0-9a-f]{32}", game_id := game_id.strip().lower()):
        raise SetupError("--resume takes a game's id, which is 32 hex characters.")
    if not token:
        raise SetupError("--resume needs the player's --token.")
    return Ticket(
        game_id,
        _token("--token", token),
        banker_token and _token("--banker-token", banker_token),
        typed.commitment(commitment),
    )


def command(game: str, client: GameClient) -> str:
    """It passes on only a commitment that was saved at the start, never one that was read later."""
    held = client.ticket
    options = {
        "--url": client.url,
        "--resume": held.game_id,
        "--token": held.token,
        "--banker-token": held.banker_token,
        "--commitment": held.commitment,
    }
    words = [word for flag, value in options.items() if value for word in (flag, value)]
    return shlex.join(["dealordice", "play", game, *words])


def _token(flag: str, text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text.strip()):
        raise SetupError(f"{flag} has characters that no token has. Copy it again.")
    return text.strip()
