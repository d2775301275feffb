"""A quiz and its events as clients see them. Only `question_view` can show a right answer."""

from dealordice.cases.views import cases_view
from dealordice.engine.kind import Saved
from dealordice.engine.schemas import EventBase, base_view
from dealordice.money import to_units
from dealordice.quiz import schemas
from dealordice.quiz.messages import message
from dealordice.quiz.questions import Answer, Question
from dealordice.quiz.rules import Answered, Asked, Decided, Game, Offered, Player, Quiz, Unsealed


def view(saved: Saved[Game]) -> schemas.QuizGame:
    game = saved.state
    score, correct = to_units(game.cents), game.player.correct
    return {
        **base_view(saved, message(game)),
        "phase": game.quiz.phase,
        **quiz_view(game.quiz, sealed=game.sealed),
        "score": score,
        "correct": correct,
        "last_round": own_round(game.quiz, game.player, game.last_answer),
        "result": {"outcome": "finished", "score": score, "correct": correct} if game.finished else None,
    }


def quiz_view(quiz: Quiz, *, sealed: bool = False) -> schemas.SharedFields:
    terms, question = quiz.terms, quiz.question
    offer = quiz.last_offer if quiz.phase == "decide" else None
    layout = quiz.layout() if quiz.marked else ()
    return {
        "rules": {"currency": terms.currency, "banker": terms.banker, "banker_options": terms.banker_options},
        "rounds": quiz.deck.size,
        "round": quiz.round,
        "question": question_view(quiz.asked, question, with_key=quiz.marked and not sealed)
        if question
        else None,
        **cases_view(layout, terms, opened=quiz.opened, held=0, offer=offer, show_all=False),
    }


def question_view(number: int, question: Question, *, with_key: bool) -> schemas.QuizQuestion:
    key = question if with_key else Question(question.text, question.kind)
    return {
        "number": number,
        "kind": question.kind,
        "text": question.text,
        "choices": list(question.choices) or None,
        "seconds": question.seconds,
        "right": list(key.right) or None,
        "answers": list(key.answers) or None,
        "explanation": key.explanation,
    }


def own_round(quiz: Quiz, player: Player, answer: Answer | None) -> schemas.OwnRound | None:
    if not player.round:
        return None
    return {
        "round": player.round,
        "right": player.right,
        "answer": _answer_view(answer) if answer else None,
        "offer": units_or_none(quiz.last_offer if player.right else None),
        "deal": player.deal,
        "case": player.case,
        "won": units_or_none(player.won),
    }


def event(
    happened: Asked | Answered | Offered | Decided | Unsealed, version: int, at: str
) -> schemas.QuizEvent:
    base: EventBase = {"version": version, "at": at}
    match happened:
        case Asked(round):
            return {**base, "type": "ask", "round": round}
        case Answered(answer, right, opening):
            opened: schemas.OpeningFields = opening.fields()
            return {**base, "type": "answer", **_answer_view(answer), "right": right, **opened}
        case Offered(round, amount):
            return {**base, "type": "offer", "round": round, "amount": to_units(amount)}
        case Decided(case, won, opening):
            rest: schemas.OpeningFields = opening.fields()
            deal = case is None
            return {**base, "type": "decision", "deal": deal, "case": case, "won": to_units(won), **rest}
    return {**base, "type": "unseal"}


def units_or_none(cents: int | None) -> float | None:
    return None if cents is None else to_units(cents)


def _answer_view(answer: Answer) -> schemas.GivenAnswer:
    return {"choice": answer.choice, "text": answer.text}
