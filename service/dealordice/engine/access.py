"""Ids let anyone read a game; tokens let their holder move."""

import hashlib
import hmac
import re
import secrets

from dealordice.engine.kind import Role
from dealordice.errors import GameNotFound, TokenRequired, WrongToken
from dealordice.storage.records import GameRow

_ID = re.compile("[0-9a-f]{32}")


def new_id() -> str:
    return secrets.token_hex(16)


def require_id(text: str) -> None:
    if not _ID.fullmatch(text):
        raise GameNotFound


def loggable_id(text: str) -> str | None:
    """Enough of an id to find its game, and too little to watch it."""
    return text[:8] if _ID.fullmatch(text) else None


def new_token() -> str:
    return secrets.token_hex(24)


def hash_token(token: str) -> str:
    # A token is random, so a fast hash is enough: there is no dictionary to try.
    return hashlib.sha256(token.encode()).hexdigest()


def require_role(game: GameRow, token: str | None, role: Role) -> None:
    if token is None:
        raise TokenRequired
    expected = game.player_token_hash if role == "player" else game.banker_token_hash
    if not hmac.compare_digest(hash_token(token), expected or ""):
        name = "token" if role == "player" else "banker_token"
        raise WrongToken(f'Only the {role} may do this. Send the "{name}" that creating this game returned.')
