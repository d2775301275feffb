"""Who missed what, for the host: by question, and as sheets of the workbook."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple

from pydantic_core import from_json

from dealordice.api.rooms.workbooks import add_results, read_results
from dealordice.api.workbooks.builder import Builder, Table
from dealordice.engine.kind import Json
from dealordice.errors import LimitReached
from dealordice.quiz.questions import Question
from dealordice.quiz.rooms.rules import SharedQuiz
from dealordice.quiz.rooms.schemas import QuestionResult
from dealordice.quiz.views import question_view
from dealordice.rooms import answer_store
from dealordice.rooms.rows import Standing
from dealordice.rooms.service import Rooms
from dealordice.rooms.transaction import RoomTransaction

MAX_ANSWER_ROWS = 200_000  # seats times questions

_QUESTIONS = ("question", "text", "right_answer", "answered", "correct", "tally", "explanation")
_ANSWERS = ("seat", "name", "question", "answer", "right", "seconds")


class _Mark(NamedTuple):
    seat: int
    round: int
    right: bool
    choice: int | None
    text: str | None
    seconds: float | None


class Report:
    """The marks of one version of a room, for the seats that are in it. Late homework is left out."""

    def __init__(self, tx: RoomTransaction[SharedQuiz]) -> None:
        self.room = tx.with_whole_attachment()
        self.questions = self.room.state.quiz.deck.at_hand
        self.seats = {seat.number: seat for seat in sorted(tx.seats.standings())}
        self.items = [_result(number, self.questions[number]) for number in sorted(self.questions)]

    async def count(self, rooms: Rooms[SharedQuiz]) -> AsyncIterator[list[_Mark]]:
        """Adds the marks to `items`, and yields them. Reading a few at a time lets play go on."""
        if self.room.row.mode == "together":
            reads = [partial(self._to_prompt, prompt) for prompt in range(1, self.room.state.settled + 1)]
        else:
            reads = [partial(_in_game, seat) for seat in self.seats.values() if seat.game_version]
        for read in reads:
            marks = await rooms.look(self.room.row.id, read)
            for mark in marks:
                item = self.items[mark.round - 1]
                item["answered"] += 1
                item["correct"] += mark.right
                if mark.choice and item["tally"]:
                    item["tally"][mark.choice - 1] += 1
            yield marks
            await asyncio.sleep(0)

    def _to_prompt(self, prompt: int, tx: RoomTransaction[SharedQuiz]) -> list[_Mark]:
        marks = []
        for seat, (body, own, seconds) in answer_store.to_prompt(tx.records, tx.row.id, prompt).items():
            if own and seat in self.seats:  # A decision has no body of its own.
                marks.append(_Mark(seat, **from_json(body) | from_json(own), seconds=seconds))
        return marks


def _in_game(seat: Standing, tx: RoomTransaction[SharedQuiz]) -> list[_Mark]:
    events = [
        json.loads(row.body) for row in tx.records.events(seat.game_id or "", 0, seat.game_version or 0)
    ]
    asked = {
        event["round"]: datetime.fromisoformat(event["at"]) for event in events if event["type"] == "ask"
    }
    return [
        _Mark(
            seat.number,
            **{name: event[name] for name in ("round", "right", "choice", "text")},
            seconds=(datetime.fromisoformat(event["at"]) - asked[event["round"]]).total_seconds(),
        )
        for event in events
        if event["type"] == "answer"
    ]


def _result(number: int, question: Question) -> QuestionResult:
    tally = [0] * len(question.choices) or None
    return {**question_view(number, question, with_key=True), "answered": 0, "correct": 0, "tally": tally}


async def question_results(rooms: Rooms[SharedQuiz], room_id: str, token: str | None) -> list[QuestionResult]:
    def read(tx: RoomTransaction[SharedQuiz]) -> Report:
        tx.require_role("host", token)
        return Report(tx)

    report = await rooms.look(room_id, read)
    async for _ in report.count(rooms):
        pass
    return report.items


async def fill_workbook(
    rooms: Rooms[SharedQuiz], room_id: str, token: str | None, with_answers: bool, book: Builder
) -> Json:
    results, report = await rooms.look(
        room_id, lambda tx: (read_results(tx), Report(tx) if tx.holder(token) == "host" else None)
    )
    if report and with_answers and len(report.seats) * len(report.items) > MAX_ANSWER_ROWS:
        raise LimitReached(
            f"A workbook holds {MAX_ANSWER_ROWS:,} answers, counted as seats times questions. "
            "Ask for it with ?answers=false."
        )
    view = await add_results(book, results)
    if report:
        await _add_sheets(book, rooms, report, with_answers=with_answers)
    return view


async def _add_sheets(book: Builder, rooms: Rooms[SharedQuiz], report: Report, *, with_answers: bool) -> None:
    currency = report.room.state.currency
    by_question, by_seat = Table("Questions", _QUESTIONS, currency), Table("Answers", _ANSWERS, currency)
    for table in (by_question, by_seat) if with_answers else (by_question,):
        await book.add_rows(table)  # This fixes the sheets' order, and gives even an empty one its headings.
    async for marks in report.count(rooms):
        if with_answers:
            await book.add_rows(by_seat, [_answer_row(report, mark) for mark in marks])
    await book.add_rows(by_question, map(_question_row, report.items))


def _answer_row(report: Report, mark: _Mark) -> Mapping[str, object]:
    answer = report.questions[mark.round].choices[mark.choice - 1] if mark.choice else mark.text
    return {**mark._asdict(), "name": report.seats[mark.seat].name, "question": mark.round, "answer": answer}


def _question_row(item: QuestionResult) -> Mapping[str, object]:
    choices: Sequence[str] = item["choices"] or ()
    right = [choices[position - 1] for position in item["right"] or ()] or item["answers"] or ()
    tally = [f"{choice}: {count}" for choice, count in zip(choices, item["tally"] or (), strict=True)]
    return {**item, "question": item["number"], "right_answer": "; ".join(right), "tally": "; ".join(tally)}
