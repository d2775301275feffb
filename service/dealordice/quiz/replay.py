"""Makes a transcript's moves again, for `verify`. With no key in it, its marks are taken as recorded."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import StrictBool

from dealordice.cases import replay as cases
from dealordice.cases.bankers.registry import is_built_in
from dealordice.cases.fields import WHOLE_CURRENCIES, with_banker_checked
from dealordice.engine.kind import Json
from dealordice.errors import InvalidRequest
from dealordice.fairness import Seeds
from dealordice.moves import Move
from dealordice.quiz.fields import TermFields
from dealordice.quiz.questions import MAX_QUESTIONS, Answer, Deck, Question
from dealordice.quiz.requests import (
    H,
    QuizAnswerRequest,
    QuizAskRequest,
    QuizDecisionRequest,
    built_in_offer,
    offered,
)
from dealordice.quiz.rules import Game, Quiz
from dealordice.score import Score
from dealordice.validation.fields import Whole


class _RecordedAnswer(QuizAnswerRequest):
    right: StrictBool


def restart(view: Json, seeds: Seeds) -> Quiz:
    if seeds.entered:
        raise InvalidRequest("/draws", "The server makes a quiz's draws.")
    prizes = [{"amount": prize["amount"], "label": prize["label"]} for prize in view["prizes"]]
    rules = {name: view["rules"][name] for name in ("banker", "banker_options", "currency")}
    terms = TermFields.model_validate({**rules, "prizes": prizes}).unchecked_terms()
    terms = replace(terms, whole_offers=terms.currency in WHOLE_CURRENCIES)
    shown = {question["number"]: _question(question)} if (question := view["question"]) else {}
    deck = Deck("", Whole(1, MAX_QUESTIONS).read(view["rounds"]), shown)
    return Quiz(with_banker_checked(terms) if is_built_in(terms) else terms, deck, seeds)


def _question(shown: Json) -> Question:
    choices, right, answers = (tuple(shown[name] or ()) for name in ("choices", "right", "answers"))
    return Question(
        shown["text"], shown["kind"], choices, right, answers, shown["explanation"], shown["seconds"]
    )


def replay(game: Game, event: Json) -> Move[Game]:
    match event["type"]:
        case "answer":
            sent = _RecordedAnswer.model_validate(
                {name: event[name] for name in _RecordedAnswer.model_fields}
            )
            return game.answer(Answer(sent.choice, sent.text), sent.client_seed, right=sent.right)
        case "decision":
            return QuizDecisionRequest(deal=event["deal"], case=event["case"]).apply(game)
        case "unseal":
            return game.unseal()
    return replay_shared(game, event)


def replay_shared(state: H, event: Json) -> Move[H]:
    """The moves that a room's host makes too."""
    quiz = state.quiz
    match event["type"]:
        case "ask":
            return QuizAskRequest().apply(state)
        case "offer":
            quiz.require("offer")
            if is_built_in(quiz.terms):
                return offered(state, built_in_offer(quiz))
            return offered(state, cases.recorded_amount(event["amount"]))
    raise InvalidRequest("/type", "A quiz has no such move.")


def recorded_score(view: Json, events: Sequence[Json]) -> Score:
    """Of a game that is not finished, whose cases can therefore only be taken as recorded."""
    return Score(sum(cases.recorded_amount(event["won"]) for event in events if event["type"] == "decision"))


def taken_on_trust(game: Game) -> str:
    marks = "Whether each answer was right was taken as recorded."
    return " ".join(filter(None, (marks, cases.taken_on_trust(game.quiz.terms))))
