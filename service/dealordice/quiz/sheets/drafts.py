"""What every format's reader gives: a draft of each question, and a note of all that it leaves out."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dealordice.quiz.sheets.schemas import Answer

_MARKS = [
    re.compile(mark)
    for mark in (r"^[*✓✔] ?(?=\S)", r"(?i)(?<=\S) ?(\+\+\+|[✓✔]|\(correct\))$", r"(?<=\S) ?\*$")
]


@dataclass(frozen=True)
class Note:
    line: int
    text: str
    code: str
    is_problem: bool = True
    detail: str | None = None  # in place of the code's usual sentence
    answers: Sequence[Answer] = ()


@dataclass(frozen=True)
class Draft:
    line: int
    text: str
    choices: list[str] = field(default_factory=list)
    right: list[int] = field(default_factory=list)  # from 1
    answers: list[str] = field(default_factory=list)
    explanation: str = ""
    seconds: int | None = None
    is_aloud: bool = False

    def refused(self, code: str, detail: str | None = None) -> Note:
        return Note(self.line, self.text, code, detail=detail)

    def shuffled(self) -> "Draft":
        """The order depends on the words alone, so it hides the key, and is the same at each reading."""

        def rank(choice: str) -> bytes:
            return hashlib.sha256(ascii((self.text, choice)).encode()).digest()

        right = {self.choices[position - 1] for position in self.right}
        choices = sorted(self.choices, key=rank)
        return replace(self, choices=choices, right=[n for n, c in enumerate(choices, 1) if c in right])


Entry = Draft | Note


def asks(text: str) -> bool:
    return any(sign in text for sign in ("?", "\uff1f", "\u061f", "__"))


def aside(line: int, text: str) -> Note:
    """Text with no answers is a title or a note, unless it asks something."""
    return Note(line, text, "no_right_answer" if asks(text) else "instructions", is_problem=asks(text))


def keyed_by_marks(entries: list[Entry]) -> list[Entry]:
    """A choice may end in a star by chance, so marks count only as the habit of a file with no other key."""
    drafts = [each for each in entries if isinstance(each, Draft) and each.choices]
    for mark in () if any(each.right for each in drafts) else _MARKS:
        marked = {each.line: keyed for each in drafts if (keyed := _keyed_by(mark, each))}
        if 2 * len(marked) > len(drafts):
            return [marked.get(each.line, each) for each in entries]
    return entries


def _keyed_by(mark: re.Pattern[str], draft: Draft) -> Draft | None:
    right = [n for n, choice in enumerate(draft.choices, 1) if mark.search(choice)]
    choices = [mark.sub("", choice) for choice in draft.choices]
    return replace(draft, choices=choices, right=right) if len(right) == 1 else None
