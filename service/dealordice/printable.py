"""Keeps users' text from acting on a terminal."""

import re

# Control codes, line and paragraph separators, the marks that reorder a line, and lone surrogates.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with each such character spelled out, as in \\u202e."""
    return _ACTIVE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, re.split("\r?\n", text)))
