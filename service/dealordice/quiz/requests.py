"""What clients send to a lone game, and the moves and fields that rooms share with it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Generic, Protocol, Self, TypeVar

from pydantic import ConfigDict, StrictBool

from dealordice.cases.bankers.guard import ask_plugin
from dealordice.cases.bankers.registry import create_banker, is_built_in
from dealordice.engine.commands import Deferred, MoveRequest
from dealordice.engine.schemas import NewGame
from dealordice.errors import InvalidRequest, WrongPhase
from dealordice.moves import Move
from dealordice.quiz.fields import EXAMPLE, Position, QuizFields, ShortText
from dealordice.quiz.questions import MAX_QUESTIONS, Answer
from dealordice.quiz.rules import Game, Quiz
from dealordice.quiz.terms import MAX_PRIZES
from dealordice.validation.fields import ClientSeed, RequestModel, Whole, about

CREATION_EXAMPLES: dict[str, Any] = {"examples": [{"questions": EXAMPLE}]}


class HasQuiz(Protocol):
    """A lone game, or a room's state."""

    @property
    def quiz(self) -> Quiz: ...
    @property
    def actions(self) -> tuple[str, ...]: ...
    def with_quiz(self, quiz: Quiz) -> Self: ...


H = TypeVar("H", bound=HasQuiz)


class NewQuizGame(QuizFields, NewGame):
    """Only `questions` is required."""

    model_config = ConfigDict(json_schema_extra=CREATION_EXAMPLES)

    def game(self) -> Game:
        return Game(self.quiz(self.seeds(), has_host=False))


class _InRound(MoveRequest):
    round: Annotated[
        Annotated[int, Whole(1, MAX_QUESTIONS)] | None,
        about("The `round` that you saw. In any other, the move is refused, so a late one lands nowhere."),
    ] = None

    def require_round(self, state: HasQuiz) -> None:
        if self.round not in (None, now := state.quiz.round) and not state.quiz.finished:
            detail = f'This "{self.action}" was for round {self.round}, and it is round {now}.'
            raise WrongPhase(self.action, state.actions, f"{detail} It changed nothing.")

    def require_due(self, state: HasQuiz) -> None:
        """A room has its own name for the next move."""
        if self.action not in state.actions and not state.quiz.finished:
            raise WrongPhase(self.action, state.actions)
        state.quiz.require(self.action)


class QuizAskRequest(_InRound):
    action = "ask"

    def apply(self, state: H) -> Move[H]:
        self.require_round(state)
        self.require_due(state)
        quiz, asked = state.quiz.ask()
        return Move(state.with_quiz(quiz), asked)


class QuizOfferRequest(_InRound):
    action = "offer"


@dataclass(frozen=True)
class OfferCommand(Generic[H]):
    """The rules take an amount, and this finds out which."""

    action = QuizOfferRequest.action

    request: QuizOfferRequest
    quote: tuple[Quiz, int] | None = None
    """What a plug-in has said, and of which quiz."""

    def fingerprint(self) -> str:
        return self.request.fingerprint()

    def apply(self, state: H) -> Move[H] | Deferred[H]:
        quiz = state.quiz
        self.request.require_round(state)
        if quiz.phase == "decide":
            return Move(state, None)
        self.request.require_due(state)
        if is_built_in(quiz.terms):
            return offered(state, built_in_offer(quiz))
        if self.quote and self.quote[0] == quiz:
            return offered(state, self.quote[1])
        return Deferred(partial(self._with_quote, quiz))

    async def _with_quote(self, quiz: Quiz) -> Self:
        """A plug-in may be slow, so it is asked between two transactions, once every check has passed."""
        return replace(self, quote=(quiz, await ask_plugin(quiz.terms, quiz.situation())))


def built_in_offer(quiz: Quiz) -> int:
    return create_banker(quiz.terms).offer(quiz.situation())


def offered(state: H, amount: int) -> Move[H]:
    quiz, happened = state.quiz.offer(amount)
    return Move(state.with_quiz(quiz), happened)


class AnswerFields(RequestModel):
    choice: Annotated[Position | None, about("For a question with choices: the position, from 1.", 2)] = None
    text: Annotated[ShortText | None, about("For a typed question.")] = None

    def marked(self, quiz: Quiz) -> tuple[Answer, bool]:
        """The answer, and whether it is right. No refusal depends on that."""
        quiz.require("answer")
        question, answer = quiz.deck.at_hand[quiz.asked], Answer(self.choice, self.text)
        wanted, other = ("choice", "text") if question.choices else ("text", "choice")
        if getattr(self, other) is not None:
            raise InvalidRequest(f"/{other}", f'This question takes a "{wanted}" instead.', "not_allowed")
        if getattr(self, wanted) is None:
            raise InvalidRequest(f"/{wanted}", "This question needs this field.", "missing")
        if (self.choice or 0) > (count := len(question.choices)):
            detail = f"There are only {count} choices."
            raise InvalidRequest(
                "/choice", detail, "out_of_range", expected="integer", minimum=1, maximum=count
            )
        return answer, question.is_right(answer)


class DecisionFields(RequestModel):
    deal: Annotated[StrictBool, about("True takes the offer. False takes the `case`.", True)]
    case: Annotated[Annotated[int, Whole(1, MAX_PRIZES)] | None, about("A closed case, with no deal.")] = None

    def chosen_case(self) -> int | None:
        """None for the offer."""
        if self.deal and self.case is not None:
            raise InvalidRequest("/case", "A deal takes the offer, so leave the case out.", "not_allowed")
        if not self.deal and self.case is None:
            raise InvalidRequest("/case", "With no deal, say which case you take.", "missing")
        return self.case


class QuizAnswerRequest(AnswerFields, MoveRequest):
    """Send `choice` or `text`, as the question's `kind` says."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"choice": 2}]})
    action = "answer"

    client_seed: ClientSeed = None

    def apply(self, game: Game) -> Move[Game]:
        answer, right = self.marked(game.quiz)
        return game.answer(answer, self.client_seed, right=right)


class QuizDecisionRequest(DecisionFields, MoveRequest):
    model_config = ConfigDict(json_schema_extra={"examples": [{"deal": False, "case": 3}]})
    action = "decision"

    def apply(self, game: Game) -> Move[Game]:
        return game.decide(self.chosen_case())
