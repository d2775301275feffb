"""Ids let anyone read; tokens let their holder move."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Mapping
from typing import TypeVar

from pydantic import SecretStr

from dealordice.errors import TokenRequired, WrongToken

R = TypeVar("R", bound=str)

_ID = re.compile("[0-9a-f]{32}")


def new_id() -> str:
    return secrets.token_hex(16)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def loggable_id(text: str) -> str | None:
    """Enough of an id to find its game, and too little to watch it."""
    return text[:8] if is_id(text) else None


def new_token() -> str:
    return secrets.token_hex(24)


def hash_token(token: str) -> str:
    # A token is random, so a fast hash is enough: there is no dictionary to try.
    return hashlib.sha256(token.encode()).hexdigest()


def token_field(role: str) -> str:
    """The name under which creation hands out the role's token."""
    return "banker_token" if role == "banker" else "token"


def token_fields(tokens: Mapping[R, str]) -> dict[str, str]:
    return {token_field(role): token for role, token in tokens.items()}


def holder(token: str | None, hashes: Mapping[R, str | None]) -> R | None:
    """Whose token this is, if anyone's."""
    if token is None:
        raise TokenRequired
    hashed = hash_token(token)
    for role, expected in hashes.items():
        if hmac.compare_digest(hashed, expected or ""):
            return role
    return None


def require_role(role: R, token: str | None, hashes: Mapping[R, str | None]) -> None:
    if holder(token, hashes) != role:
        raise WrongToken(
            f'Only the {role} may do this. Send the "{token_field(role)}" that the {role} was given.'
        )


class Owner:
    """Whoever runs the server. The owner's token is the host's in every room."""

    def __init__(self, token: SecretStr | None = None) -> None:
        self._hash = hash_token(token.get_secret_value()) if token else None

    def has(self, token: str | None) -> bool:
        return bool(self._hash and token and hmac.compare_digest(hash_token(token), self._hash))

    def require(self, token: str | None) -> None:
        if token is None:
            raise TokenRequired('Send the owner\'s token, as "Authorization: Bearer <token>".')
        if not self.has(token):
            raise WrongToken("Only the server's owner may do this, and this is not the owner's token.")


NO_OWNER = Owner()
