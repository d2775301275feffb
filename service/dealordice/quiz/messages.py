"""The sentences that a front-end can show as they are. None holds a question or its answer."""

from dealordice.money import format_money
from dealordice.quiz.rules import Game, Quiz


def message(game: Game) -> str:
    quiz, player = game.quiz, game.player
    if quiz.phase in ("answer", "decide") or not player.round:
        return what_next(quiz)
    if quiz.phase == "offer":
        return f"That is right. {what_next(quiz)}"
    taken = "You took the offer of" if player.deal else f"Case {player.case} had"
    went = f"{taken} {money(quiz, player.won or 0)}." if player.right else "That is not right."
    if quiz.finished:
        return (
            f"{went} You got {player.correct} of {quiz.deck.size} right, and won {money(quiz, game.cents)}."
        )
    return f"{went} {what_next(quiz)}"


def what_next(quiz: Quiz) -> str:
    question = f"question {quiz.round} of {quiz.deck.size}"
    match quiz.phase:
        case "ask":
            return f"Ask {question}."
        case "answer":
            return f"Answer {question}."
        case "offer":
            return "The banker is calling."
        case "decide":
            return f"The banker offers {money(quiz, quiz.last_offer or 0)}. Deal, or pick a case?"
    return "The quiz is over."


def money(quiz: Quiz, cents: int) -> str:
    return format_money(cents, quiz.terms.currency)
