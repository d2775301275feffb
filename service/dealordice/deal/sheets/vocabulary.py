"""Currencies, locales and words for large numbers, from a copy of CLDR's data, so every install agrees."""

import functools
import json
import re
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_suffix(".json")  # scripts/vocabulary.py writes it.
_USUAL = {"USD", "GBP", "INR"}  # What dollars, pounds and rupees mean, with nothing else to go by.


class Locale(NamedTuple):
    decimal_mark: str | None
    signs: dict[str, str]  # of its own currencies, by their codes


class Vocabulary(NamedTuple):
    signs: dict[str, list[str]]  # the currencies that each sign or code can mean, English usage first
    names: dict[str, list[str]]  # likewise for such as "euros" and "swiss francs"
    sure_signs: frozenset[str]  # such as £ and CHF, but not R or kr, which may be part of a label
    scales: frozenset[str]  # such as "k", "lakh" and "miljoen"
    locales: dict[str, tuple[str, dict[str, str]]]


@functools.cache
def vocabulary() -> Vocabulary:
    saved = json.loads(FILE.read_text("utf-8"))
    sure_signs, scales = frozenset(saved["sure_signs"]), frozenset(saved["scales"])
    return Vocabulary(saved["signs"], saved["names"], sure_signs, scales, saved["locales"])


def locale_of(tag: str | None) -> Locale:
    """A browser may name one that CLDR lacks, and then a tie is named as it would be with none."""
    found = re.match("[a-z]{2,3}(_[a-z]{4})?(_[a-z]{2})?(?![a-z])", (tag or "").lower().replace("-", "_"))
    return Locale(*vocabulary().locales.get(found[0] if found else "", (None, {})))


def currency_of(sign: str, locale: Locale) -> str | None:
    named = set(vocabulary().names.get(sign, ()))
    own = [code for code, written in locale.signs.items() if code in named or written == sign]
    signed = {code for form in (sign, sign.rstrip(".")) for code in vocabulary().signs.get(form, [])}
    codes = set(own[:1]) or named & _USUAL or named or signed
    return codes.pop() if len(codes) == 1 else None
