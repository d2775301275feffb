"""Reads a number as it was written: its currency's sign, and its digits in the sheet's number format."""

import re
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from dealordice.cases.prize_sheets.currencies import SIGN
from dealordice.cases.prize_sheets.problems import Unclear
from dealordice.sheets.rows import Number

LETTER = r"[^\W\u3000-\u9fff]"  # Chinese and Japanese put no space beside a number.
AMOUNT = re.compile(
    rf"(?<!{LETTER})(?<![.,]\b)(?P<minus>[-\u2212])?(?:(?P<before>{SIGN}) ?(?P<inner>-)?)?"
    r"(?P<digits>(?>\d(?:[\d.,'\u2019]{0,30}\d)?(?: \d{3}(?!\d)){0,5}(?:[.,]\d\d?(?!\d))?|[.,]\d+)"
    rf"(?:[eE][+-]\d\d)?)(?: ?(?:(?P<after>{SIGN})|(?P<minor>p|pence|c|¢|cents?))(?![\w$]))?"
)
_GROUPED = r"[1-9]\d{0,2}(?:[G'\u2019 ]\d\d)*(?:[G'\u2019 ]\d{3})+"  # by G, in threes or, as in India, twos
_NUMBER = {mark: rf"(0|[1-9]\d*|{_GROUPED.replace('G', g)})?(?:[{mark}](\d\d?))?" for mark, g in (".,", ",.")}
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_ARABIC_AND_WIDE = str.maketrans("\u066b\u066c\uff0e\uff0c\uff04\uffe1\uffe5\uffe6", ".,.,$£¥₩")


class Amount(NamedTuple):
    digits: str
    sign: str = ""
    is_minor: bool = False  # in pence or cents
    is_exact: bool = False  # as a workbook holds it, in no country's format
    label: str = ""
    style: str = ""  # where the row has the amount: "first", "last", after a "colon" or in a "column"
    doubt: Unclear | None = None

    @property
    def is_bare(self) -> bool:
        return not self.sign and not self.is_minor

    def value(self, mark: str) -> Decimal | None:
        digits = self.digits
        if not self.is_exact:
            if not (found := re.fullmatch(_NUMBER[mark], digits)):
                return None
            digits = re.sub(r"\D", "", found[1] or "0") + f".{found[2] or 0}"
        return Decimal(digits) / (100 if self.is_minor else 1)

    def likeliest(self, mark: str) -> tuple[Decimal, Unclear | None]:
        """The value to the cent, and what a person must agree to first."""
        if (value := self.value(mark)) is not None:
            rounded = (100 * value).to_integral_value(ROUND_HALF_UP) / 100
            return rounded, None if rounded == value else Unclear("too_precise")
        if not _THOUSANDS_OR_DECIMALS.fullmatch(self.digits):
            raise Unclear("number_format", self.digits, "1,250.50" if mark == "." else "1.250,50")
        thousands = self.digits.replace(".", "")
        decimals = self.digits[:-1] if self.digits.endswith("0") else "at most two decimals"
        return self.likeliest(",")[0], Unclear("ambiguous_number", self.digits, thousands, decimals)


def decimal_mark(amounts: list[Amount]) -> str | None:
    """The mark that reads more of the amounts, if either does. "1.000" is no evidence."""
    telling = [amount for amount in amounts if not _THOUSANDS_OR_DECIMALS.fullmatch(amount.digits)]
    points, commas = (sum(amount.value(mark) is not None for amount in telling) for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def whole_amount(cell: str) -> Amount | None:
    """If the cell is an amount and nothing else. In accounts, (5) is -5, £- is 0 and £000 is a unit."""
    text = re.sub(rf"^({SIGN}) ?-$|^- ?({SIGN})$", r"0 \1\2", re.sub(r"^\((.*)\)$", r"-\1", plain(cell)))
    found = AMOUNT.fullmatch(text)
    return amount_of(found, cell) if found and found["digits"] != "000" else None


def amount_of(found: re.Match[str], cell: str) -> Amount:
    digits, minor = found["digits"], found["minor"]
    is_exact = bool(re.fullmatch(r"\d+(\.\d+)?" + ("" if isinstance(cell, Number) else "[eE].*"), digits))
    sign = found["before"] or found["after"] or ("£" if minor in ("p", "pence") else "")
    doubt = Unclear("negative", found[0]) if found["minus"] or found["inner"] else None
    return Amount(digits, sign, bool(minor), is_exact, doubt=doubt)


def plain(text: str) -> str:
    """With any script's digits and marks as ours, and without the dash of "5,-" or India's "5/-"."""
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text.translate(_ARABIC_AND_WIDE))
    text = re.sub(r"(?<=\d[.,])[-\u2013\u2014]+(?!\d)", "00", text)
    return re.sub(r"(?<=\d) ?/[-=](?!\d)", "", text)
