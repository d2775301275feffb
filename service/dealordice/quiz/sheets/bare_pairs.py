"""Reads pairs that are typed with no separator: "Capital of France? Paris", or "7 x 8 = 56"."""

import re

from dealordice.sheets.rows import Row, tidy

_DASH = r"[-\u2013\u2014]"
_LETTER = r"[^\W\d_]"
_SEPARATOR = re.compile(rf"[\t;|]|---|\? *(,|{_DASH} )|(?<!\d),\S|,[^\d\s]")
_MORE_THAN_AN_ANSWER = re.compile(
    r"(?i)[?_\u25a1]|^\W*$|^\(\D.*\)$|^[\[=]|^(\.\.\.|\u2026)"  # a gap, or an aside
    r"|\s\(?b[.)] |\sor\s|\smarks?\)"  # choices, or what the question is worth
    r"|^(a|ans|answer) ?:|^(explain|show|give|name|pick|choose|select|write|round|use|describe)\s|^explain"
)
_LEADS_IN = re.compile(r"(?i)\b(true ?(or|/) ?false|yes or no|(who|what) am i)$")
_MAY_PART_CELLS = re.compile(rf", | {_DASH} |^[\W\d_]*+{_LETTER}.*\d,\d")
_NO_PLAIN_EQUATION = re.compile(rf"[?_\u25a1\u2026]|\.\.\.|, |{_LETTER} {_DASH} |^\W*=")
_TIMES = re.compile(r"(?i)(?<=[\d)]) ?x ?(?=-?\d|\()")
_UNKNOWN = re.compile(rf"(?<!{_LETTER}){_LETTER}(?!{_LETTER})")


def bare_pairs(text: str) -> list[Row] | None:
    """None if the text is of another kind. If any key is in doubt, no line is cut, so a person is asked."""
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if tidy(line)}
    separated = sum(bool(_SEPARATOR.search(line.strip())) for line in lines.values())
    if 2 * separated >= len(lines):
        return None
    whole = [tidy(line) for line in lines.values()]
    if all("? " in line for line in whole):
        pairs = [*map(_at_question_mark, whole)]
    elif all(line.count(" = ") == 1 for line in whole):
        pairs = [*map(_at_equals_sign, whole)]
    else:
        return None
    # One answer may be "Paris, France". If most are like that, the comma or the dash may be the separator.
    parted = sum(bool(_MAY_PART_CELLS.search(answer)) for _, answer in filter(None, pairs))
    if separated or None in pairs or 2 * parted > len(pairs):
        return [Row(number, [line]) for number, line in zip(lines, whole, strict=True)]
    return [Row(number, [*pair]) for number, pair in zip(lines, filter(None, pairs), strict=True)]


def _at_question_mark(line: str) -> tuple[str, str] | None:
    question, _, answer = line.rpartition("? ")
    is_in_quotes = question.count('"') % 2 or question.count("\u201c") > question.count("\u201d")
    leads_in = _LEADS_IN.search(question) and " " in answer  # "True or false? The sun is a star."
    return (
        None if is_in_quotes or leads_in or _MORE_THAN_AN_ANSWER.search(answer) else (f"{question}?", answer)
    )


def _at_equals_sign(line: str) -> tuple[str, str] | None:
    """In "2x + 1 = 7" and "7 x __ = 56", the right side is part of the question."""
    question, _, answer = line.partition(" = ")
    has_unknown = re.search(r"\d", line) and _UNKNOWN.search(_TIMES.sub("*", line))
    is_in_doubt = has_unknown or _NO_PLAIN_EQUATION.search(line) or _MORE_THAN_AN_ANSWER.search(answer)
    return None if is_in_doubt else (question, answer)
