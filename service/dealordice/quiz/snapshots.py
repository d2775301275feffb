"""A quiz as it is stored: a snapshot with no questions, which are its attachment."""

from dataclasses import replace

from pydantic import TypeAdapter

from dealordice.engine.snapshots import Snapshots
from dealordice.errors import GameNotFound
from dealordice.quiz.questions import Question
from dealordice.quiz.requests import H
from dealordice.storage import attachments
from dealordice.storage.records import Records

_QUESTION = TypeAdapter(Question)


class QuizSnapshots(Snapshots[H]):
    def store_attachment(self, records: Records, owner_id: str, state: H) -> None:
        deck = state.quiz.deck
        bodies = (_QUESTION.dump_json(deck.at_hand[number]).decode() for number in range(1, deck.size + 1))
        attachments.own(records, owner_id, deck.id, bodies)

    def with_attachment(self, records: Records, state: H, *, whole: bool = False) -> H:
        """A move needs the question that was last asked, and the next if it is time to ask that."""
        quiz = state.quiz
        first, last = (1, quiz.deck.size) if whole else (quiz.asked, quiz.round)
        if not (bodies := attachments.read(records, quiz.deck.id, first, last)):
            raise GameNotFound  # It was deleted since its snapshot was read.
        at_hand = {number: _QUESTION.validate_json(body) for number, body in bodies.items()}
        return state.with_quiz(replace(quiz, deck=replace(quiz.deck, at_hand=at_hand)))
