"""The signs and names of currencies, and every language's words for large numbers, from Unicode's CLDR.

Loading all of Babel's locales takes seconds and hundreds of megabytes, so what is needed is kept in a file.
`python -m dealordice.deal.sheets.vocabulary` writes it again.
"""

import functools
import json
import re
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from babel import Locale, localedata
from babel.numbers import get_currency_name, get_territory_currencies

FILE = Path(__file__).with_suffix(".json")
_CREDIT = "From the Unicode CLDR (Unicode License v3), through Babel."


class Vocabulary(NamedTuple):
    signs: dict[str, list[str]]
    """The currencies that each sign or code can mean. English usage, where it has one, decides."""
    names: dict[str, list[str]]
    """Likewise for such as "euros" and "swiss francs", in lower case."""
    scales: frozenset[str]
    """Such as "k", "lakh" and "miljoen", in lower case."""


@functools.cache
def vocabulary() -> Vocabulary:
    saved = json.loads(FILE.read_text("utf-8"))
    return Vocabulary(saved["signs"], saved["names"], frozenset(saved["scales"]))


def from_cldr() -> dict[str, object]:
    signs: defaultdict[str, set[str]] = defaultdict(set)
    names: defaultdict[str, set[str]] = defaultdict(set)
    scales: set[str] = set()
    for name in localedata.locale_identifiers():
        locale = Locale.parse(name)
        for code in get_territory_currencies(locale.territory or ""):
            signs[code].add(code)
            signs[locale.currency_symbols.get(code, code)].add(code)
            # Chinese and Japanese write the unit's one-character name where others put a sign.
            if len(unit := get_currency_name(code, count=2, locale=locale)) == 1:
                signs[unit].add(code)
            for word in _names(code):
                names[word].add(code)
        for patterns in locale.compact_decimal_formats.values():
            words = (pattern.pattern for by_size in patterns.values() for pattern in by_size.values())
            scales |= {
                found[1].casefold() for word in words if (found := re.match(r"0+\s*([^\s;'.0]+)", word))
            }
    english = {sign: {code} for code, sign in Locale("en").currency_symbols.items() if code in signs}
    plain = {_plain(sign): sorted(codes) for sign, codes in sorted(signs.items()) + sorted(english.items())}
    named = {word: sorted(codes) for word, codes in sorted(names.items())}
    return {"credit": _CREDIT, "signs": plain, "names": named, "scales": sorted(scales)}


@functools.cache
def _names(code: str) -> set[str]:
    """In English, where the last word is the unit: "Swiss francs", and so "francs"."""
    full = {get_currency_name(code, count=count, locale="en").lower() for count in (1, 2)}
    return full | {name.split()[-1] for name in full} - {"gold"}  # Zimbabwe's, but more often a medal.


def _plain(sign: str) -> str:
    return re.sub("[\u200e\u200f]", "", unicodedata.normalize("NFKC", sign))


if __name__ == "__main__":
    FILE.write_text(json.dumps(from_cldr(), ensure_ascii=False) + "\n", "utf-8")
