"""Shorthand for the tests of the reader of questions."""

from dealordice.quiz.sheets.reader import read_file, read_sheet
from dealordice.quiz.sheets.schemas import QuestionSheetRequest


def read(content, **answers):
    if isinstance(content, bytes):
        return read_file(content, QuestionSheetRequest(**answers))
    return read_sheet(QuestionSheetRequest(text=content, **answers))


def keys(sheet):
    """Each question's right answers, as text."""
    return [each["answers"] or [each["choices"][n - 1] for n in each["right"]] for each in sheet["questions"]]


def causes(sheet, field="problems"):
    return {row["line"]: row["code"] for row in sheet[field]}
