"""A room's quiz, as the fields that would make it again."""

from dataclasses import asdict
from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from dealordice.cases.views import SetupPrize, setup_prizes
from dealordice.engine.kind import Json
from dealordice.quiz.rooms.rules import SharedQuiz
from dealordice.quiz.terms import DEFAULT_PRIZES
from dealordice.rooms.setups import SetupBase
from dealordice.validation.fields import about


class SetupQuestion(TypedDict):
    text: str
    choices: NotRequired[list[str]]
    right: NotRequired[list[int]]
    answers: NotRequired[list[str]]
    explanation: NotRequired[str]
    seconds: NotRequired[int]


class QuizSetup(SetupBase):
    """A body for `POST /rooms`. It holds the key."""

    questions: list[SetupQuestion]
    prizes: NotRequired[Annotated[list[SetupPrize], about("Left out if they are the default.")]]
    banker: str
    banker_options: NotRequired[dict[str, Any]]
    currency: str


def setup(shared: SharedQuiz, max_seats: int) -> Json:
    terms, questions = shared.quiz.terms, shared.quiz.deck.at_hand
    fields = {
        "questions": [_given(asdict(questions[number]) | {"kind": None}) for number in sorted(questions)],
        "prizes": None if terms.prizes == DEFAULT_PRIZES else setup_prizes(terms),
        "banker": terms.banker,
        "banker_options": terms.banker_options,
        "currency": terms.currency,
    }
    return _given(fields)


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}
