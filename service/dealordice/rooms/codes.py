"""The short codes that people type to find a room."""

import secrets
import unicodedata

ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"  # No vowels, so no words, and no look-alikes.
LENGTH = 6
DAYS_AFTER_THE_FINISH = 1


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(typed: str) -> str | None:
    """Case, spaces and dashes of any sort are ignored. None if it cannot be a code."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    code = "".join(char for char in plain if not char.isspace() and unicodedata.category(char) != "Pd")
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
