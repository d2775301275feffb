"""Reads which cases a person names, and what they say that a real one had."""

import difflib
import re
import unicodedata
from typing import Any, NamedTuple

from dealordice.cli import typed
from dealordice.cli.terminal import InvalidInput, money
from dealordice.printable import printable

# "4 20", "#4: £20" or "box 4 had 1p". "1,100" is a number, and "4 -20" keeps its minus.
_CASE_FIRST = re.compile(
    r"(?:(?:case|box|number|no\.?)\s*)*#?(?P<case>[0-9]{1,9})"
    r"(?:\s*(?:[:;=]|,(?!\d{3}))\s*|\s+[-\u2013]\s+|\s+|(?=[$£€]))(?P<prize>.+)"
)
_HELD = re.compile(r"held\s+(?:(?:case|box|is)\s+)*#?(?P<case>[0-9]{1,9})")
_VERB = re.compile(r"^(?:it )?(?:had|has|held|holds|was|is|contained|contains)\s+")
_ARTICLE = re.compile(r"^(?:an?|the) ")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?(?![\d,.]))")


class Said(NamedTuple):
    """A prize on the board, as a move's fields name it."""

    amount: float
    label: str | None

    def in_full(self, game: dict[str, Any]) -> str:
        amount = money(self.amount, game["rules"]["currency"])
        return f"{amount} ({printable(self.label)})" if self.label else amount


def cases(game: dict[str, Any], answer: str) -> list[int]:
    words = [word.lstrip("#") for word in typed.words(answer) if word not in ("case", "box", "and")]
    if not words or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise InvalidInput("Type the number of a case, such as 7.")
    numbers, last = [int(word) for word in words], len(game["cases"])
    for case in numbers:
        if not 1 <= case <= last:  # For 0 or 999, the API would give the range of the largest board.
            raise InvalidInput(f"There is no case {case}. Choose 1 to {last}.")
    return numbers


def example(game: dict[str, Any]) -> str:
    """An answer that would open a case on this board."""
    case = next(case for case in game["cases"] if case["state"] == "closed")
    prize = next(prize for prize in game["prizes"] if prize["in_play"])
    return f'"{case["number"]} {Said(prize["amount"], prize["label"]).in_full(game)}"'


def case_and_prize(game: dict[str, Any], answer: str) -> tuple[int, Said]:
    if not (found := _CASE_FIRST.fullmatch(answer)):
        raise InvalidInput(f"Type a case's number and then what it had, such as {example(game)}.")
    [case] = cases(game, found["case"])
    return case, _prize(game, found["prize"])


def held_prize(game: dict[str, Any], answer: str) -> Said:
    """After a game of typing the case's number first, a person may well do so here."""
    found = _CASE_FIRST.fullmatch(answer)
    if found and int(found["case"]) == game["held_case"] and not _named(game, game["prizes"], answer):
        return _prize(game, found["prize"])
    return _prize(game, answer)


def correction(game: dict[str, Any], answer: str) -> dict[str, Any]:
    """The move's fields, from "4 500" or "held 9"."""
    if held := _HELD.fullmatch(answer):
        return {"held_case": cases(game, held["case"])[0]}
    if not (found := _CASE_FIRST.fullmatch(answer)):
        raise InvalidInput(
            'Type "correct", an opened case and what it really had, or "correct held" and your real case.'
        )
    [case] = cases(game, found["case"])
    return {"case": case, **_one_of(game, game["prizes"], found["prize"])._asdict()}


def _prize(game: dict[str, Any], text: str) -> Said:
    return _one_of(game, [prize for prize in game["prizes"] if prize["in_play"]], text)


def _one_of(game: dict[str, Any], prizes: list[dict[str, Any]], text: str) -> Said:
    match _named(game, prizes, text):
        case [said]:
            return said
        case []:
            raise InvalidInput(_why_not(game, prizes, text))
        case several:
            choices = " or ".join(said.in_full(game) for said in several)
            raise InvalidInput(f"That could be {choices}. Type it again, with the prize written like that.")


def _named(game: dict[str, Any], prizes: list[dict[str, Any]], text: str) -> list[Said]:
    """Those that the text could mean, by amount, by label, or by both. Prizes that read alike count once."""
    choices = [Said(prize["amount"], prize["label"]) for prize in prizes]
    amount, words = _amount(text), {_folded(text), _folded(_VERB.sub("", text))}
    named = [
        said for said in choices if said.label and words & {_folded(said.label), _folded(said.in_full(game))}
    ]
    # The board shows a labelled prize by its label, so a bare amount means the unlabelled one, if any.
    worth_it = [said for said in choices if said.amount == amount]
    named += [said for said in worth_it if not said.label] or worth_it
    return list({(said.amount, _folded(said.label or "")): said for said in named}.values())


def _why_not(game: dict[str, Any], in_play: list[dict[str, Any]], text: str) -> str:
    for case in game["cases"]:
        if case["state"] == "opened" and (gone := _named(game, [case], text)):
            return f"{gone[0].in_full(game)} has gone: it was in case {case['number']}."
    if (amount := _amount(text)) is not None:
        return f"{money(amount, game['rules']['currency'])} is not on the board. Check the amount."
    labels = {_folded(prize["label"]): prize["label"] for prize in in_play if prize["label"]}
    words = _folded(_VERB.sub("", text))
    near = [label for label in labels if words and words in label] or difflib.get_close_matches(words, labels)
    if near:
        return f"No prize has just that name. Did you mean {' or '.join(labels[label] for label in near)}?"
    return (
        "That could not be read as one prize. Give it as the board writes it, "
        "or as a full amount, such as 1000 or 0.50."
    )


def _amount(text: str) -> float | None:
    """A decimal comma is safe to read here, since the amount must also be on the board."""
    digits = typed.amount(_DECIMAL_COMMA.sub(".", _VERB.sub("", text).rstrip(".!")))
    return None if digits is None else float(digits)


def _folded(text: str) -> str:
    """Letter case, spacing, brackets, quotes and a leading "a" or "the" make no difference."""
    plain = re.sub(r"[()\"'\u2018\u2019\u201c\u201d]", "", unicodedata.normalize("NFKC", text).casefold())
    return _ARTICLE.sub("", " ".join(plain.split()).rstrip(".!"))
