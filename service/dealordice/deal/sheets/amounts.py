"""Finds the amount in one cell, and reads its digits in a given number format."""

import functools
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from dealordice.deal.sheets.vocabulary import vocabulary

_DIGITS = r"\d(?:[\d.,'\u2019 ]*\d)?(?:[.,]-{1,2})?|[.,]\d+"
_WHOLE_CELL = re.compile(
    rf"(?P<minus>[-\u2212(]?)\s*(?P<before>[^\d\s(-]*?)\s*(?P<inner>-?)(?P<digits>{_DIGITS})\s*(?P<after>[^\d)]*?)\)?"
)
_MINOR_UNITS = {"p": "£", "c": "", "¢": ""}
_SLANG = {"grand"}
_RUNS_ON = "It is not clear where the amount ends. Write one amount, and give a label its own column."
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
    text, signs = unicodedata.normalize("NFKC", cell), vocabulary().signs
    if (zero := re.fullmatch(r"(\S+?)\s*-|-\s*(\S+)", text)) and (sign := zero[1] or zero[2]) in signs:
        return Amount("0", sign)  # as Excel's accounting format writes it
    if not (found := _WHOLE_CELL.fullmatch(text)):
        return None
    before, digits, after = _as_sign(found["before"]), found["digits"], found["after"]
    if before and before not in signs:
        return None
    if after in _MINOR_UNITS and not before:
        amount = Amount(digits, _MINOR_UNITS[after], is_minor=True)
    elif _is_scale(after) and (before or len(after) == 1 or after not in signs):  # "5 kr" is no crore.
        amount = Amount(digits, before, fault=_scale_fault(after))
    elif not after or _as_sign(after) in signs:
        amount = Amount(digits, _as_sign(after) or before)
    else:
        return None
    return amount._replace(fault=f'"{cell}" is negative.') if found["minus"] or found["inner"] else amount


def split_running_text(cell: str) -> tuple[list[Amount], str]:
    """The amounts and the rest. Here only a currency's sign marks an amount, since "2 tickets" is none."""
    amounts = []
    for found in _marked_amount().finditer(cell):
        if amount := amount_in(found[0]):
            rest = cell[found.end() :]
            word, *more = re.split(r"[\s,.:;!)]+", rest.lstrip(), maxsplit=1)
            # One letter that starts a longer label, as in "A holiday", is no scale.
            if rest[:1].isalnum() or (_is_scale(word) and (len(word) > 1 or not any(more))):
                amount = amount._replace(fault=_scale_fault(word))
            elif re.match(r"[-\u2013]\d", rest) or (word and re.search(r"\d \d{3}$", found[0])):
                amount = amount._replace(fault=_RUNS_ON)  # as in "$5-10", or "€5 100 balloons"
            amounts.append(amount)
    label = re.sub(r"\(\s*\)", "", _marked_amount().sub(" ", cell))
    return amounts, " ".join(label.split()).strip(" :,=\u2013\u2014-")


def sign_in(heading: str) -> str:
    """As in "Value (£)" or "Amount in EUR"."""
    return next((word for word in re.split(r"[\s()\[\]/,;]+", heading) if word in _unmistakable_signs()), "")


def scale_in(heading: str) -> str | None:
    """The fault in a heading such as "Amount (in thousands)" or "Value (£m)"."""
    words = re.findall(r"[^\W\d]+|'?000s?", " ".join(re.findall(r"\(.*?\)|\bin .*", heading)))
    # Most short words are a scale in some language, as "a" is.
    words = [word for word in words if len(word) > 2 or word.lower() in ("k", "m", "mn", "bn", "cr")]
    scales = [word for word in words if "000" in word or (_is_scale(word) and word not in vocabulary().signs)]
    return _scale_fault(scales[0]) if scales else None


def _as_sign(text: str) -> str:
    """A code in lower case counts, unless it could be a word, as "cup" and "top" could."""
    return text.upper() if text.lower() in ("usd", "eur", "gbp", "jpy", "inr") else text


def _is_scale(word: str) -> bool:
    word = word.casefold().rstrip(".")
    return any(form in vocabulary().scales or form in _SLANG for form in (word, word.removesuffix("s")))


def _scale_fault(word: str) -> str:
    return f'"{word}" may change the amount. Write it out in digits, and give a label its own column.'


@functools.cache
def _unmistakable_signs() -> frozenset[str]:
    """Those with a currency symbol, and codes. Letters such as R or kr may just be part of a label."""
    signs = vocabulary().signs
    symbols = {sign for sign in signs if any(unicodedata.category(char) == "Sc" for char in sign)}
    return frozenset(symbols | {sign for sign, codes in signs.items() if codes == [sign]})


@functools.cache
def _marked_amount() -> re.Pattern[str]:
    sign = "|".join(map(re.escape, sorted(_unmistakable_signs(), key=len, reverse=True)))
    digits = r"\d(?:[\d.,'\u2019]*\d)?(?: \d{3}(?!\d))*(?:[.,](?:\d\d?(?!\d)|--?))?"
    return re.compile(rf"(?<!\w)-?(?:(?:{sign}) ?-?{digits}|{digits} ?(?:{sign})(?! ?\w?\d)(?!\w))")
