"""Holds each draft to what creating a quiz accepts."""

from pydantic import ValidationError

from dealordice.quiz.fields import NewQuestion
from dealordice.quiz.questions import MAX_ANSWERS, MAX_CHOICES, MAX_SECONDS, MIN_CHOICES
from dealordice.quiz.sheets.drafts import Draft, Note
from dealordice.quiz.sheets.schemas import SheetQuestion
from dealordice.validation.errors import invalid_request


def checked(draft: Draft) -> SheetQuestion | Note:
    if not draft.text:
        return draft.refused("no_question")
    if 0 < len(draft.choices) < MIN_CHOICES:
        return draft.refused("too_few_choices")
    if len(draft.choices) > MAX_CHOICES or len(draft.answers) > MAX_ANSWERS:
        return draft.refused("too_many_choices")
    if not (draft.right or draft.answers or draft.is_aloud):
        return draft.refused("no_right_answer")
    question = SheetQuestion(
        text=draft.text,
        choices=draft.choices or None,
        right=draft.right or None,
        answers=draft.answers or None,
        explanation=draft.explanation or None,
        seconds=min(draft.seconds, MAX_SECONDS) if draft.seconds else None,
    )
    try:
        NewQuestion.model_validate(question)
    except ValidationError as error:
        first = error.errors()[0]
        is_long = getattr(first.get("ctx", {}).get("error"), "code", None) == "too_long"
        return draft.refused("too_long" if is_long else "malformed", invalid_request([first]).detail)
    return question
