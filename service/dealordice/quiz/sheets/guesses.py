"""Guesses a table's layout from its shape, in any language. A person confirms any but two columns."""

from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from statistics import fmean

from dealordice.quiz.sheets.drafts import asks
from dealordice.quiz.sheets.keys import Key
from dealordice.quiz.sheets.schemas import RightIs, Use
from dealordice.sheets.rows import Row

_SAMPLE, _COLUMNS, _MOST_CHOICES = 30, 20, 6
_SUREST_FIRST: tuple[RightIs, ...] = ("letter", "text", "position")


def _most(facts: Iterable[object]) -> bool:
    return fmean([bool(fact) for fact in facts] or [0]) > 0.5


def looks_like_a_heading(first: Row, rest: list[Row]) -> bool:
    """If it asks nothing, and has a series such as "Antwort 1", or only short names above questions."""
    if asks(first.text) or not rest:
        return False
    are_names = all(len(cell.split()) <= 2 and not cell[0].isdigit() for cell in first.filled.values())
    return bool(_series(first)) or (are_names and _most(asks(row.text) for row in rest[:_SAMPLE]))


def _series(heading: Row) -> list[int]:
    """The columns whose headings differ only in ending with 1, 2, 3 or A, B, C."""
    by_stem = defaultdict[str, dict[str, int]](dict)
    for place, cell in heading.filled.items():
        by_stem[cell[:-1]][cell[-1].lower()] = place
    for stem, places in by_stem.items():
        ends = "".join(places)
        if ends.startswith("ab") or (ends.startswith("12") and stem[:1].isalpha()):
            return [*places.values()]
    return []


def guessed_uses(heading: Row, rows: list[Row]) -> dict[int, Use]:
    rows = rows[:_SAMPLE]
    places = sorted({place for row in rows for place in row.filled})[:_COLUMNS]
    if not places:
        return {}
    if len(places) > 2 and _counts_the_rows(rows, places[0]):
        places = places[1:]
    asking = (place for place in places if _most(asks(row.cell(place)) for row in rows))
    worded = (place for place in places if not _most(row.cell(place).isdigit() for row in rows))
    text = next(asking, places[0] if len(places) <= 2 else next(worded, places[0]))
    others = [place for place in places if place != text]
    if len(others) == 1:
        return {text: "text", others[0]: "correct"}
    return {**_answer_uses(heading, rows, text, others), text: "text"}


def _counts_the_rows(rows: list[Row], place: int) -> bool:
    return _most(row.cell(place).rstrip(".") == str(n) for n, row in enumerate(rows, 1))


def _answer_uses(heading: Row, rows: list[Row], text: int, others: list[int]) -> dict[int, Use]:
    series = _series(heading)
    keys = [place for place in reversed(others) if place not in series]

    def choices_beside(key: int | None) -> list[int]:
        after = [place for place in others if place > text and place != key]
        before_key = [place for place in after if key is not None and place < key]
        return series or (before_key or after)[:_MOST_CHOICES]

    def likeness(place: int) -> float:
        return SequenceMatcher(None, heading.cell(place)[:50], heading.cell(series[0])[:50]).ratio()

    # "Richtige Antwort" goes with "Antwort 1", though a column of difficulties may look like positions too.
    namesakes = [place for place in keys if series and likeness(place) >= 0.5]
    for way in _SUREST_FIRST:
        for key in namesakes or keys:
            choices = choices_beside(key)
            if len(choices) > 1 and _most(Key(r.cell(key), [*map(r.cell, choices)]).named(way) for r in rows):
                return {**dict.fromkeys(choices, "choice"), key: "right"}
    uses: dict[int, Use] = dict.fromkeys(choices_beside(None), "choice")
    return {**uses, max(namesakes, key=likeness): "correct"} if namesakes else uses
