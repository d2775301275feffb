"""Finds the amount in one cell, and reads its digits in a given number format."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from dealordice.deal.sheets.vocabulary import vocabulary

_DIGITS = r"\d(?:[\d.,'\u2019 ]*\d)?(?:[.,]-{1,2})?|[.,]\d+"
_WHOLE_CELL = re.compile(
    rf"(?P<minus>[-\u2212(]?)\s*(?P<before>[^\d\s(-]*?)\s*(?P<inner>-?)(?P<digits>{_DIGITS})\s*(?P<after>[^\d)]*?)\)?"
)
_MINOR_UNITS = {"p": "£", "pence": "£", "c": "", "¢": "", "cent": "", "cents": ""}
_ARABIC_MARKS = str.maketrans("\u066b\u066c", ".,")
_OTHER_SCALES = {
    "grand",
    "hundred",
    "thou",
    "lac",
    "dozen",
}  # CLDR has only the formal words, from a thousand.
_LONGEST_AMOUNT = 60  # Patterns that backtrack must not be given a whole sheet.
_SHORT_SCALES = {"k", "m", "mn", "bn", "cr"}
_RUNS_ON = "It is not clear where the amount ends. Write one amount, and give a label its own column."
_MULTIPLIED = "This may be several prizes, or one that is worth more. Give each prize a row, with its value."
_TIMES = re.compile(r" ?[x\u00d7] ?\d")
_BEFORE_A_SCALE = re.compile(r"^(-|\s*\(|\s+and a half\b)?\s*")
# Thousands in threes or, as in India, twos. Each is by its decimal mark.
_FORMATS = {
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<group>[{group}'\u2019 ])(?:\d\d(?P=group))*\d{{3}}|"
        rf"[1-9]\d{{0,2}}(?:[{group}'\u2019 ]\d{{3}})+)?(?:[{mark}](?:(?P<part>\d\d?)|-{{1,2}}))?"
    )
    for mark, group in ((".", ","), (",", "."))
}


class Amount(NamedTuple):
    """A number as it was written."""

    digits: str
    sign: str = ""
    is_minor: bool = False
    fault: str | None = None

    def value(self, decimal_mark: str) -> Decimal | None:
        if not (found := _FORMATS[decimal_mark].fullmatch(self.digits)):
            return None
        whole = re.sub(r"\D", "", found["whole"] or "0")
        return Decimal(f"{whole}.{found['part'] or 0}") / (100 if self.is_minor else 1)

    @property
    def may_be_thousands_or_decimals(self) -> bool:
        return re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", self.digits) is not None


def amount_in(cell: str) -> Amount | None:
    """If the cell is an amount and nothing else."""
    if len(cell) > _LONGEST_AMOUNT:
        return None
    text, signs = "".join(map(_plain, cell)).translate(_ARABIC_MARKS), vocabulary().signs
    if (zero := re.fullmatch(r"(\S+?)\s*-|-\s*(\S+)", text)) and (sign := zero[1] or zero[2]) in signs:
        return Amount("0", sign)  # as Excel's accounting format writes it
    if re.fullmatch(r"\d(\.\d+)?[eE][+-]\d\d", text):  # as Excel and R write large numbers
        return Amount(f"{Decimal(text).normalize():f}")
    if not (found := _WHOLE_CELL.fullmatch(text)):
        return None
    before, digits, after = _as_sign(found["before"]), found["digits"], found["after"]
    if before and before not in signs:
        return None
    if after in _MINOR_UNITS and not before:
        amount = Amount(digits, _MINOR_UNITS[after], is_minor=True)
    elif after.lower() in vocabulary().names:
        amount = Amount(digits, before or after.lower())
    # "5 kr" is no crore.
    elif (before or len(after) == 1 or after not in signs) and (scale := _scale_at_start(after)):
        amount = Amount(digits, before, fault=_scale_fault(scale))
    elif not after or _as_sign(after) in signs:
        amount = Amount(digits, _as_sign(after) or before)
    else:
        return None
    negative = f'"{cell}" is negative. If its dash only marks a list, remove it.'
    return amount._replace(fault=negative) if found["minus"] or found["inner"] else amount


def split_running_text(cell: str) -> tuple[list[Amount], str]:
    """The amounts and the rest. Here only a currency's sign marks an amount, since "2 tickets" is none."""
    amounts, label = [], cell
    for found in _marked_amount().finditer(cell):
        if amount := amount_in(found[0]):
            rest = cell[found.end() : found.end() + _LONGEST_AMOUNT]
            word, *more = re.split(r"[\s,.:;!)]+", _BEFORE_A_SCALE.sub("", rest), maxsplit=1)
            # One letter that starts a longer label, as in "A holiday", is no scale.
            if rest[:1].isalnum() or (_is_scale(word) and (len(word) > 1 or not any(more))):
                amount = amount._replace(fault=_scale_fault(word))
            elif re.match(r"[-\u2013]\d", rest) or (word and re.search(r"\d \d{3}$", found[0])):
                amount = amount._replace(fault=_RUNS_ON)  # as in "$5-10", or "€5 100 balloons"
            elif re.search(r"\d ?[x\u00d7] ?$", cell[: found.start()][-4:]) or _TIMES.match(rest):
                amount = amount._replace(fault=_MULTIPLIED)
            amounts.append(amount)
            label = label.replace(found[0], " ", 1)
    return amounts, _tidied(re.sub(r"\(\s*\)", "", label))


def split_last_words(text: str) -> tuple[Amount, str] | None:
    """The amount and the label of "Cake 5" or "Cake Rs. 5". A row that may have columns is not one."""
    for count in (2, 1):
        label, *last = text.rsplit(" ", count)
        # A lone letter is more likely the label's, as in "Model S 5".
        if (amount := amount_in(" ".join(last))) and not re.match(r"[A-Za-z]\b|[A-Za-z]\d|-$", last[0]):
            if re.search(r"[;|]|\d,|,$", label) or not any(map(str.isalpha, label)):
                return None
            return amount._replace(fault=_RUNS_ON) if " " in amount.digits else amount, _tidied(label)
    return None


def sign_in(heading: str) -> str:
    """As in "Value (£)", "Amount in EUR" or "Price (euros)"."""
    signs = [word for word in re.split(r"[\s()\[\]/,;]+", heading) if word in _unmistakable_signs()]
    names = [word.lower() for word in _unit_words(heading) if word.lower() in vocabulary().names]
    return next(iter(signs + names), "")


def scale_in(heading: str) -> str | None:
    """The fault in a heading such as "Amount (in thousands)" or "Value (£m)"."""
    # Most short words are a scale in some language, as "a" is.
    words = [word for word in _unit_words(heading) if len(word) > 2 or word.lower() in _SHORT_SCALES]
    scales = [word for word in words if "000" in word or (_is_scale(word) and word not in vocabulary().signs)]
    return _scale_fault(scales[0]) if scales else None


def _unit_words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d]+|'?000s?", " ".join(re.findall(r"\([^()]*\)|\bin .*", heading)))


def _plain(char: str) -> str:
    """Any script's digits as ours. A raised one stays, since it marks a footnote."""
    if char.isdigit():
        return str(unicodedata.decimal(char, char))
    return unicodedata.normalize("NFKC", char)


def _tidied(label: str) -> str:
    return " ".join(label.split()).lstrip("•*").strip(" :,=\u2013\u2014-")


def _as_sign(text: str) -> str:
    """A code in lower case counts, unless it could be a word, as "cup" and "top" could."""
    return text.upper() if text.lower() in ("usd", "eur", "gbp", "jpy", "inr") else text


def _is_scale(word: str) -> bool:
    word = word.casefold().rstrip(".")
    return word in _scales() or word.removesuffix("s") in _scales()


@functools.cache
def _scales() -> frozenset[str]:
    """The longer ones as they are typed with no accents too, as "millon" is."""
    words = vocabulary().scales
    bare = (unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode() for word in words)
    return words | {word for word in bare if len(word) > 4} | _OTHER_SCALES


def _scale_at_start(text: str) -> str | None:
    """If at most a currency follows it, as in "k", "万円" or "million euros"."""
    for end in range(len(text), 0, -1):
        scale, rest = text[:end].strip(), text[end:].strip()
        is_currency = rest in _unmistakable_signs() or rest.lower() in vocabulary().names
        if _is_scale(scale) and (not rest or is_currency):
            return scale
    return None


def _scale_fault(word: str) -> str:
    return f'"{word}" may change the amount. Write it out in digits, and give a label its own column.'


@functools.cache
def _unmistakable_signs() -> frozenset[str]:
    """Such as £, 円, "Rs." and CHF. Letters such as R or kr may just be part of a label."""
    return frozenset(
        sign
        for sign, codes in vocabulary().signs.items()
        if codes == [sign]
        or sign.endswith(".")
        or any(
            unicodedata.category(char) == "Sc" or unicodedata.east_asian_width(char) == "W" for char in sign
        )
    )


@functools.cache
def _marked_amount() -> re.Pattern[str]:
    sign = _any_of(_unmistakable_signs()) + "|[\uff04\uffe0\uffe1\uffe5\uffe6]"  # and the full-width ones
    name = rf"(?i:{_any_of(vocabulary().names)})(?! [a-z])"  # "2 pounds of fudge" is no amount.
    marks = ".,'\u2019\u066b\u066c\uff0c\uff0e"
    digits = rf"(?>\d(?:[\d{marks}]{{0,30}}\d)?(?: \d{{3}}(?!\d)){{0,5}}(?:[.,](?:\d\d?(?!\d)|--?))?)"
    sign_first = rf"(?:{sign}) ?-?{digits}(?: {name}\b)?"
    scale = r"(?:[^\W\d]{1,12}\.? ?)??"
    sign_last = rf"{digits} ?{scale}(?:(?:{sign})(?! ?\w?\d)|{name})(?!\w)"
    return re.compile(rf"(?<!\w)-?(?:{sign_first}|{sign_last})")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
