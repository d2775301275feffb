"""Players' names: what may be one, and when two are the same."""

import re
import secrets
import unicodedata
from collections.abc import Callable

from dealordice.errors import InvalidChoice
from dealordice.validation.fields import Text

MAX_VISIBLE = 40
# Each is one old code point, which any phone can draw. Those that are common insults are left out.
_ANIMALS = "🦊🐼🐨🐯🦁🐸🐧🦉🦋🐝🐞🐢🐙🐬🐠🦀🦄🐰🐻🦅"

# Letters and symbols that draw nothing: the Hangul fillers and the blank Braille pattern.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
# Joiners and variation selectors belong in names, but make no difference to which name it is.
_SELECTORS = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


class PlayerName(Text):
    def read(self, value: object) -> str:
        name = super().read(value.strip() if isinstance(value, str) else value)
        if found := _REORDERING.search(name):
            character = f"U+{ord(found[0]):04X}"
            raise InvalidChoice(
                f"Remove the character {character}, which reorders the text around it.",
                "bad_character",
                character=character,
            )
        composed = unicodedata.normalize("NFC", name)
        visible = [char for char in composed if not (_is_blank(char) or unicodedata.category(char)[0] == "M")]
        detail = f"Send a name of 1 to {MAX_VISIBLE} visible characters."
        if not "".join(visible).strip():
            raise InvalidChoice(detail, "missing")
        if len(visible) > MAX_VISIBLE:
            raise InvalidChoice(detail, "too_long", maximum=MAX_VISIBLE)
        return name


def given_name(number: int, is_taken: Callable[[str], bool]) -> str:
    """An animal and the seat's number, which need no language. Someone may have typed that very name."""
    name = f"{secrets.choice(_ANIMALS)} {number}"
    while is_taken(name_key(name)):
        name = secrets.choice(_ANIMALS) + name
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    drawn = "".join(char for char in _SELECTORS.sub("", name) if not _is_blank(char))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", drawn).casefold())
    return "".join(folded.split())


def _is_blank(char: str) -> bool:
    return char in _BLANKS or unicodedata.category(char) == "Cf"
