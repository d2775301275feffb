"""Finds the amount in one cell, and reads its digits in a given number format."""

import functools
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from dealordice.deal.sheets.problems import Unclear
from dealordice.deal.sheets.vocabulary import vocabulary

_DIGITS = r"\d(?:[\d.,'\u2019 ]*\d)?(?:[.,]-{1,2})?|[.,]\d+"
_WHOLE_CELL = re.compile(
    rf"(?P<minus>[-\u2212(]?)\s*(?P<before>[^\d\s(-]*?)\s*(?P<inner>-?)(?P<digits>{_DIGITS})\s*(?P<after>[^\d)]*?)\)?"
)
_MINOR_UNITS = {"p": "£", "pence": "£", "c": "", "¢": "", "cent": "", "cents": ""}
_LONGEST_AMOUNT = 60  # Patterns that backtrack must not be given a whole sheet.
# The amount is between NULs: "40-50 €", "$5-10", "20 € 2 tickets", "$1, 200" or "Dinner for 2 150 €".
_RUNS_ON = re.compile(r"\d[-\u2013]\0.+\0|\0([-\u2013]\d|[.,] \d{3})[^\0]*$|\d \0[$£€] |\w \0\d+ [1-9]\d\d")
_TIMES = re.compile(r"(?<!\w)(?<!\d )[x\u00d7] ?\d+\b|\b\d+ ?[x\u00d7](?!\w| \d)")  # "x3", but not "8 x 10"
_WORD = re.compile(r"[^\W\d]{2}")
_OPEN_REMARK = re.compile(r"[(\[][^()\[\]]*$")
_SAYS_WORTH = re.compile(r"(?i)\b(worth|val[ueo]|price|cost|rrp|wert|about|approx)")
_UNIT = re.compile(r"\([^()]*\)|\bin .*")  # the part of a heading that gives its unit
_OTHER_SCALE = re.compile(r"(?i)(?<!\d)(?<!\d[., ])000s?\b|\b(?:pence|pennies|cents)\b|¢|(?<=\()[pc](?=\))")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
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
    fault: Unclear | None = None
    is_amid_words: bool = False  # as in "Win £5 off", or in a remark
    is_in_remark: bool = False  # as in "Voucher (min spend £30)"

    def value(self, decimal_mark: str) -> Decimal | None:
        if not (found := _FORMATS[decimal_mark].fullmatch(self.digits)):
            return None
        whole = re.sub(r"\D", "", found["whole"] or "0")
        return Decimal(f"{whole}.{found['part'] or 0}") / (100 if self.is_minor else 1)

    def is_readable(self) -> bool:
        return any(self.value(mark) is not None for mark in ".,")

    def read(self, decimal_mark: str) -> Decimal:
        if self.fault:
            raise self.fault
        if (value := self.value(decimal_mark)) is not None:
            return value
        if _THOUSANDS_OR_DECIMALS.fullmatch(self.digits):
            decimals = self.digits[:-1] if self.digits.endswith("0") else "at most two decimals"
            raise Unclear("ambiguous_number", self.digits, self.digits.replace(".", ""), decimals)
        raise Unclear("number_format", self.digits, "1,250.50" if decimal_mark == "." else "1.250,50")


def decimal_mark(amounts: list[Amount]) -> str | None:
    """The one that reads more of the amounts, if either does. "1.000" is no evidence."""
    telling = [amount for amount in amounts if not _THOUSANDS_OR_DECIMALS.fullmatch(amount.digits)]
    points, commas = (sum(amount.value(mark) is not None for amount in telling) for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def amount_in(cell: str) -> Amount | None:
    """If the cell is an amount and nothing else."""
    if len(cell) > _LONGEST_AMOUNT:
        return None
    text, signs = "".join(map(_plain, cell)), vocabulary().signs
    if (zero := re.fullmatch(r"(\S+?)\s*-|-\s*(\S+)", text)) and (sign := zero[1] or zero[2]) in signs:
        return Amount("0", sign)  # as Excel's accounting format writes it
    if re.fullmatch(r"\d(\.\d+)?[eE][+-]\d\d", text):  # as Excel and R write large numbers
        return Amount(f"{Decimal(text).normalize():f}")
    found = _WHOLE_CELL.fullmatch(text)  # "£000" is no amount, but a heading's unit.
    if not found or (found["before"] and (found["before"] not in signs or found["digits"] == "000")):
        return None
    before, digits, after = found["before"], found["digits"], found["after"]
    if after in _MINOR_UNITS and not before:
        amount = Amount(digits, _MINOR_UNITS[after], is_minor=True)
    elif after.lower() in vocabulary().names:
        amount = Amount(digits, before or after.lower())
    # "5 kr" is no crore.
    elif (before or len(after) == 1 or after not in signs) and _is_scale(scale := _without_currency(after)):
        amount = Amount(digits, before, fault=Unclear("scaled", scale))
    elif not after or after in signs:
        amount = Amount(digits, after or before)
    else:
        return None
    return amount._replace(fault=Unclear("negative", cell)) if found["minus"] or found["inner"] else amount


def split_running_text(cell: str) -> tuple[list[Amount], str]:
    """The amounts and the rest. Here only a currency's sign marks an amount, since "2 tickets" is none."""
    amounts, label = [], cell
    for found in _marked_amount().finditer(cell):
        if amount := amount_in(found[0]):
            rest = cell[found.end() : found.end() + _LONGEST_AMOUNT]
            marked = f"{cell[: found.start()][-4:]}\0{found[0]}\0{rest}"
            word, *more = re.split(r"[\s,.:;!)]+", _BEFORE_A_SCALE.sub("", rest), maxsplit=1)
            # One letter that starts a longer label, as in "A holiday", is no scale.
            if rest[:1].isalnum() or (_is_scale(word) and (len(word) > 1 or not any(more))):
                amount = amount._replace(fault=Unclear("scaled", word))
            elif _RUNS_ON.search(marked) or (word and re.search(r"\d \d{3}$", found[0])):
                amount = amount._replace(fault=Unclear("runs_on"))  # as in "€5 100 balloons"
            amounts.append(_placed(amount, cell[: found.start()][-_LONGEST_AMOUNT:], rest))
            label = label.replace(found[0], " ", 1)
    return _labelled(amounts, re.sub(r"\(\s*\)", "", label))


def split_last_words(text: str) -> tuple[list[Amount], str]:
    """The amount and the label of "Cake 5" or "Cake Rs. 5". A row that may have columns is not one."""
    for count in (2, 1):
        label, *last = text.rsplit(" ", count)
        # A lone letter is more likely the label's, as in "Model S 5".
        if (amount := amount_in(" ".join(last))) and not re.match(r"[A-Za-z]\b|[A-Za-z]\d|-$", last[0]):
            if re.search(r"[;|]|\d,|,$", label) or not any(map(str.isalpha, label)):
                break
            fault = Unclear("runs_on") if " " in amount.digits else amount.fault
            return _labelled([amount._replace(fault=fault)], label)
    return [], ""


def sign_in(heading: str) -> str:
    """As in "Value (£)", "Amount in EUR" or "Price (euros)"."""
    signs = [word for word in re.split(r"[\s()\[\]/,;]+", heading) if word in vocabulary().sure_signs]
    names = re.findall(r"[^\W\d]+", " ".join(_UNIT.findall(heading)).lower())
    return next(iter(signs + [name for name in names if name in vocabulary().names]), "")


def scales_in(heading: str) -> list[str]:
    """As in "Amount (in thousands)", "Value (£m)" or "Value (pence)"."""
    # Most short words are a scale in some language, as "a" is.
    words = re.findall(r"(?i)[^\W\d]{3,}|(?<![^\W\d])(?:k|mn?|bn|cr)\b", " ".join(_UNIT.findall(heading)))
    return [w for w in words if _is_scale(w) and w not in vocabulary().signs] + _OTHER_SCALE.findall(heading)


def _plain(char: str) -> str:
    """Any script's digits as ours. A raised one stays, since it marks a footnote."""
    mark = {"\u066b": ".", "\u066c": ","}.get(char, char)  # Arabic's
    return str(unicodedata.decimal(char, char)) if char.isdigit() else unicodedata.normalize("NFKC", mark)


def _placed(amount: Amount, before: str, after: str) -> Amount:
    """Brackets that only give the value, as in "Radio (£40)" or "Radio (worth £40)", hold no remark."""
    opened = _OPEN_REMARK.search(before)
    remark = opened[0] + re.split(r"[)\],;]", after)[0] if opened else ""
    is_in_remark = bool(_WORD.search(remark)) and not _SAYS_WORTH.search(remark)
    is_between = bool(_WORD.search(before) and _WORD.search(after))
    return amount._replace(is_amid_words=is_between or is_in_remark, is_in_remark=is_in_remark)


def _labelled(amounts: list[Amount], label: str) -> tuple[list[Amount], str]:
    times = Unclear("multiplied") if _TIMES.search(label) else None
    label = " ".join(label.split()).lstrip("•*").strip(" :,=\u2013\u2014-")
    return [amount._replace(fault=amount.fault or times) for amount in amounts], label


def _is_scale(word: str) -> bool:
    word = word.casefold().rstrip(".")
    return not vocabulary().scales.isdisjoint((word, word.removesuffix("s")))


def _without_currency(text: str) -> str:
    """The "万" of "万円", or the "million" of "million euros"."""
    signs, names = vocabulary().sure_signs, vocabulary().names
    ends = (end for end in range(1, len(text)) if text[end:] in signs or text[end:].lower() in names)
    return text if _is_scale(text) else text[: next(ends, None)].strip()


@functools.cache
def _marked_amount() -> re.Pattern[str]:
    signs = [*vocabulary().sure_signs, *"\uff04\uffe0\uffe1\uffe5\uffe6"]  # and the full-width ones
    sign, name = ("|".join(map(re.escape, sorted(w, key=len)[::-1])) for w in (signs, vocabulary().names))
    name = rf"(?i:{name})(?! [a-z])"  # "2 pounds of fudge" is no amount.
    marks = ".,'\u2019\u066b\u066c\uff0c\uff0e"
    digits = rf"(?>\d(?:[\d{marks}]{{0,30}}\d)?(?: \d{{3}}(?!\d)){{0,5}}(?:[.,](?:\d\d?(?!\d)|--?))?)"
    sign_first = rf"(?:{sign}) ?-?{digits}(?: {name}\b)?"
    scale = r"(?:[^\W\d]{1,12}\.? ?)??"
    sign_last = rf"{digits} ?{scale}(?:(?:{sign})(?! ?\w?\d)|{name})(?!\w)"
    minor = rf"(?<![.,])\d\d? ?(?:{'|'.join(_MINOR_UNITS)})(?![\w/-])"  # Two digits, as "720p" is no price.
    return re.compile(rf"(?<!\w)-?(?:{sign_first}|{sign_last}|{minor})")
