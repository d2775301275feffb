"""The fields with which people make a quiz: its questions, its board and its banker."""

import re
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field, ValidationInfo, field_validator

from dealordice.cases.bankers.registry import strategies_for
from dealordice.cases.fields import BankerOptions, PrizeCurrency, PrizeField, for_a_new_game
from dealordice.engine import access
from dealordice.errors import InvalidChoice, InvalidRequest
from dealordice.fairness import Seeds
from dealordice.quiz import questions as limits
from dealordice.quiz.questions import Deck, Question, QuestionKind
from dealordice.quiz.rules import Quiz
from dealordice.quiz.terms import (
    DEFAULT_BANKER,
    DEFAULT_PRIZES,
    MAX_PRIZES,
    MIN_PRIZES,
    OPENED_AT_THE_MARKING,
    QuizTerms,
)
from dealordice.validation.fields import Name, RequestModel, Text, Whole, about


@dataclass(frozen=True)
class _Lines(Text):
    """Text that may have line breaks and tabs, and is not blank."""

    def read(self, value: object) -> str:
        spaced = super().read(re.sub("[\t\r\n]", " ", value) if isinstance(value, str) else value)
        if not spaced.strip():
            raise InvalidChoice("This is blank. Write something, or leave it out.", "missing")
        return str(value)


LongText = Annotated[str, _Lines(limits.LONGEST_TEXT)]
ShortText = Annotated[str, _Lines(limits.LONGEST_ANSWER)]
Position = Annotated[int, Whole(1, limits.MAX_CHOICES)]


class NewQuestion(RequestModel):
    """It has `choices` and `right`, or `answers`. With neither, it is asked aloud and judged by the host."""

    text: Annotated[LongText, about("It may have line breaks.", "7 x 8?")]
    choices: Annotated[
        Annotated[list[ShortText], Field(min_length=limits.MIN_CHOICES, max_length=limits.MAX_CHOICES)]
        | None,
        about("They are shown in this order.", ["54", "56", "64"]),
    ] = None
    right: Annotated[
        Annotated[list[Position], Field(min_length=1, max_length=limits.MAX_CHOICES)] | None,
        about("The positions of the right choices, from 1. Any one of them counts.", [2]),
    ] = Field(default=None, validate_default=True)
    answers: Annotated[
        Annotated[list[ShortText], Field(min_length=1, max_length=limits.MAX_ANSWERS)] | None,
        about(
            "What may be typed. Letter case, extra spaces, curly quotes and a final full stop do not matter."
        ),
    ] = None
    explanation: Annotated[LongText | None, about("Shown with the right answer.")] = None
    seconds: Annotated[
        Annotated[int, Whole(1, limits.MAX_SECONDS)] | None, about("Its countdown on autopilot.")
    ] = None

    @field_validator("right")
    @classmethod
    def _among_the_choices(cls, right: list[int] | None, others: ValidationInfo) -> list[int] | None:
        if "choices" not in others.data:
            return right  # Bad choices have their own error.
        count = len(others.data["choices"] or ())
        if count and not right:
            raise InvalidChoice("Say which choices are right, by their positions from 1.", "missing")
        if right and not count:
            raise InvalidChoice('This names choices, so send "choices" too.', "not_allowed")
        if right and max(right) > count:
            raise InvalidChoice(f"There are only {count} choices.", "out_of_range", minimum=1, maximum=count)
        return right

    @field_validator("answers")
    @classmethod
    def _not_with_choices(cls, answers: list[str] | None, others: ValidationInfo) -> list[str] | None:
        if answers and others.data.get("choices"):
            raise InvalidChoice('Send "choices" or "answers", and not both.', "not_allowed")
        return answers

    def question(self) -> Question:
        kind: QuestionKind = "choice" if self.choices else "typed" if self.answers else "aloud"
        choices, right, answers = (
            tuple(self.choices or ()),
            tuple(self.right or ()),
            tuple(self.answers or ()),
        )
        return Question(self.text, kind, choices, right, answers, self.explanation, self.seconds)


class TermFields(RequestModel):
    prizes: Annotated[
        Annotated[list[PrizeField], Field(min_length=MIN_PRIZES, max_length=MAX_PRIZES)] | None,
        about("The board of every question, in any order. Default: 100, 200, 300, 400, 500 and 900."),
    ] = None
    banker: Annotated[Name | None, about(f"One of `GET /bankers`. Default: `{DEFAULT_BANKER}`.")] = None
    banker_options: BankerOptions = None
    currency: PrizeCurrency = None

    def unchecked_terms(self) -> QuizTerms:
        """The terms, whether or not their banker is installed here."""
        prizes = tuple(sorted(self.prizes or DEFAULT_PRIZES, key=lambda prize: prize.amount))
        banker = DEFAULT_BANKER if self.banker is None else self.banker
        rounds = (OPENED_AT_THE_MARKING,)
        return QuizTerms(prizes, rounds, banker, self.banker_options or {}, self.currency or "USD")

    def terms(self) -> QuizTerms:
        terms, names = self.unchecked_terms(), list(strategies_for(QuizTerms))
        if terms.banker not in names:
            detail = f"A quiz has no such banker. Use one of: {', '.join(names)}."
            raise InvalidRequest("/banker", detail, "unknown_choice", choices=names)
        return for_a_new_game(terms)


class QuizFields(TermFields):
    max_body_bytes: ClassVar[int] = 1024 * 1024

    questions: Annotated[
        list[NewQuestion],
        Field(min_length=1, max_length=limits.MAX_QUESTIONS),
        about("They are asked in this order."),
    ]

    def quiz(self, seeds: Seeds, *, has_host: bool) -> Quiz:
        if seeds.entered:
            raise InvalidRequest("/draws", "The server makes a quiz's draws. Leave this out.", "not_allowed")
        questions = [sent.question() for sent in self.questions]
        for index, question in enumerate(questions):
            if question.kind == "aloud" and not has_host:
                detail = 'Send "choices" or "answers". Only a room that plays together can judge aloud.'
                raise InvalidRequest(f"/questions/{index}/answers", detail, "missing")
        return Quiz(self.terms(), Deck(access.new_id(), len(questions), dict(enumerate(questions, 1))), seeds)


EXAMPLE = [
    {"text": "7 x 8?", "choices": ["54", "56", "64"], "right": [2], "explanation": "Seven eights."},
    {"text": "The capital of France?", "answers": ["Paris"]},
]
