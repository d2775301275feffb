"""Finds the amount among a typed row's words, and doubts it if the words may change it."""

import re

from dealordice.cases.prize_sheets.amounts import AMOUNT, LETTER, Amount, amount_of, plain, whole_amount
from dealordice.cases.prize_sheets.problems import Unclear

SCALE = (
    r"(?i:[mb]il+[ij]\w+|thou(?:sand)?s?|hundreds?|grand|dozen|la(?:kh|c)s?|crores?|tausend|tsd|duizend"
    r"|mil(?:le|a|lon\w*|h\w+)?|mio|mrd|mln|mn|bn|k)\b|[万億千]"
)
YEAR = re.compile(r"20[1-4]\d")
_DOUBTS = [  # Each is sought in the row, with its amount between ⟦ and ⟧.
    ("scaled", rf"⟧(?:[ (-]*(?:and a half )?({SCALE})| ([mM])$|({LETTER}+))"),  # $5k
    ("runs_on", r"⟧[-\u2013/:., ]{1,2}\d|\d[-\u2013/:]⟦"),  # $5-10
    ("runs_on", r"\w ⟦\d+ [1-9]\d\d|\d [1-9]\d\d⟧ \w"),  # Dinner for 2 150 €
    ("multiplied", r"^\d+ ⟦|(?<!\w)(?<!\d )[x\u00d7] ?\d+\b|\b\d+ ?[x\u00d7](?!\w| \d)"),  # $5 Mug x3
    ("amid_words", r"\w.*⟦.*⟧[^\w()\[\]]*\w"),  # Two $10 vouchers
    ("amid_words", r"(?i)\b(?:min|minimum|spend|over|under|up to|ab|dès|vanaf|desde)\W*⟦"),
]
_LONGEST_ROW = 300  # No prize is longer, and patterns that backtrack must not be given a whole sheet.


def amount_in(cell: str) -> Amount | None:
    """The number that has a currency's sign or, if none has, the one that ends or starts the text."""
    if (whole := whole_amount(cell)) or len(cell) > _LONGEST_ROW:
        return whole
    text = re.sub(r"^(#?\d{1,3}[.)]|#\d{1,3}|[•*-]),?( |$)", "", plain(cell))  # without a list's mark
    unbracketed = re.sub(r"[(\[][^()\[\]]*[)\]]", lambda remark: " " * len(remark[0]), text).rstrip()
    signed = [found for found in AMOUNT.finditer(text) if found["before"] or found["after"]]
    bare = [found for found in AMOUNT.finditer(unbracketed) if not YEAR.fullmatch(found[0])]
    candidates = signed or [found for found in bare if found.start() == 0 or found.end() == len(unbracketed)]
    if not candidates:
        return None
    found = candidates[-1]
    before, after, amount = text[: found.start()], text[found.end() :], amount_of(found, cell)
    hits = ((code, re.search(rule, f"{before}⟦{found[0]}⟧{after}")) for code, rule in _DOUBTS)
    doubts = (Unclear(code, *filter(None, hit.groups())) for code, hit in hits if hit)
    doubt = amount.doubt or next(doubts, Unclear("several_amounts") if len(signed or bare) > 1 else None)
    label = " ".join(re.sub(r"\(\s*\)", "", f"{before} {after}").split()).strip(" :,=\u2013\u2014-")
    style = "colon" if before.rstrip().endswith(":") else "last" if before else "first"
    return amount._replace(label=label, style=style, doubt=doubt)
