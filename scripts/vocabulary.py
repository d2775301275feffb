"""Prints what the reader of sheets takes from Unicode's CLDR. After an upgrade of Babel, run:

.venv-dev/bin/python scripts/vocabulary.py > service/dealordice/deal/sheets/vocabulary.json
"""

import functools
import json
import re
import sys
import unicodedata
from collections import defaultdict
from contextlib import suppress

from babel import Locale, UnknownLocaleError, localedata
from babel.numbers import get_currency_name, get_decimal_symbol, get_territory_currencies

_CREDIT = "From the Unicode CLDR (Unicode License v3), through Babel."
_INFORMAL_SCALES = {"grand", "hundred", "thou", "lac", "dozen"}  # CLDR has only the formal words.


def from_cldr() -> dict[str, object]:
    signs: defaultdict[str, set[str]] = defaultdict(set)
    names: defaultdict[str, set[str]] = defaultdict(set)
    scales: set[str] = set()
    locales = {}
    for name in localedata.locale_identifiers():
        locale = Locale.parse(name)
        codes = get_territory_currencies(locale.territory or "")
        own = {code: _plain(locale.currency_symbols.get(code, code)) for code in codes}
        locales[name.lower()] = ["," if get_decimal_symbol(locale) == "," else ".", own]
        for code in codes:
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
    for code in ("USD", "EUR", "GBP", "JPY", "INR"):  # Others in lower case may be words, as "cup" is.
        plain[code.lower()] = plain[code.title()] = [code]
    named = {word: sorted(codes) for word, codes in sorted(names.items())}
    for name in sorted(locales):  # A browser leaves the script out: zh-TW for zh_Hant_TW.
        if (short := re.sub("_[a-z]{4}(?=_)", "", name)) not in locales:
            with suppress(UnknownLocaleError):
                locales[short] = locales[str(Locale.parse(short)).lower()]
    bare = {unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() for word in scales}
    scales |= {word for word in bare if len(word) > 4}  # as they are typed with no accents: "millon"
    return {
        "credit": _CREDIT,
        "signs": plain,
        "sure_signs": [sign for sign, codes in plain.items() if codes == [sign] or _is_no_word(sign)],
        "names": named,
        "scales": sorted(scales | _INFORMAL_SCALES),
        "locales": dict(sorted(locales.items())),
    }


def _is_no_word(sign: str) -> bool:
    """Such as £, 円 and "Rs."."""
    return sign.endswith(".") or any(
        unicodedata.category(char) == "Sc" or unicodedata.east_asian_width(char) == "W" for char in sign
    )


@functools.cache
def _names(code: str) -> set[str]:
    """In English, where the last word is the unit: "Swiss francs", and so "francs"."""
    full = {get_currency_name(code, count=count, locale="en").lower() for count in (1, 2)}
    return full | {name.split()[-1] for name in full} - {"gold"}  # Zimbabwe's, but more often a medal.


def _plain(sign: str) -> str:
    return re.sub("[\u200e\u200f]", "", unicodedata.normalize("NFKC", sign))


if __name__ == "__main__":
    sys.stdout.buffer.write(json.dumps(from_cldr(), ensure_ascii=False).encode() + b"\n")
