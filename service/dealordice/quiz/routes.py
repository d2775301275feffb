"""The quiz over HTTP."""

from typing import Annotated

from fastapi import Depends, Response

from dealordice.api.dependencies import CreationQuota, GameMoveAttempt, QuickWork
from dealordice.api.games.decorators import GameRouter
from dealordice.api.games.endpoints import add_common_routes
from dealordice.api.problems import BODY_PROBLEMS, problems
from dealordice.api.responses import created_response, move_response
from dealordice.cases.views import BankerList, banker_entries
from dealordice.engine.games import Games
from dealordice.errors import BankerFailed, CaseUnavailable, LimitReached, Unavailable, WrongPhase
from dealordice.quiz import requests
from dealordice.quiz.kind import QUIZ
from dealordice.quiz.rules import Game
from dealordice.quiz.sheets.reader import read_sheet
from dealordice.quiz.sheets.schemas import QuestionSheet, QuestionSheetRequest
from dealordice.quiz.terms import QuizTerms

router = GameRouter(QUIZ)
QuizGames = Annotated[Games[Game], Depends(router.games)]


@router.creation(BankerFailed)
async def create_quiz_game(body: requests.NewQuizGame, quota: CreationQuota, games: QuizGames) -> Response:
    """Start a quiz. Keep `token`, which every move needs, and `fairness.commitment`, to check the boards."""
    game = body.game()
    quota.spend()
    return created_response(await games.create(game, body.title, body.player))


@router.move("ask", WrongPhase)
async def ask_question(body: requests.QuizAskRequest, attempt: GameMoveAttempt, games: QuizGames) -> Response:
    """Show the next question."""
    return move_response(await games.play(attempt, body))


@router.move("answer", WrongPhase)
async def answer_question(
    body: requests.QuizAnswerRequest, attempt: GameMoveAttempt, games: QuizGames
) -> Response:
    """Have an answer marked. The board is drawn, and its last two cases are opened. A wrong answer ends the
    round."""
    return move_response(await games.play(attempt, body))


@router.move("offer", WrongPhase, BankerFailed, LimitReached)
async def make_quiz_offer(
    body: requests.QuizOfferRequest, attempt: GameMoveAttempt, games: QuizGames
) -> Response:
    """Hear the banker's offer. Asking again changes nothing."""
    return move_response(await games.play(attempt, requests.OfferCommand[Game](body)))


@router.move("decision", WrongPhase, CaseUnavailable)
async def decide_quiz_offer(
    body: requests.QuizDecisionRequest, attempt: GameMoveAttempt, games: QuizGames
) -> Response:
    """Take the offer or a closed case. Every case is then opened."""
    return move_response(await games.play(attempt, body))


add_common_routes(router)


@router.post(
    "/sheets", response_description="What was read.", responses=problems(*BODY_PROBLEMS, Unavailable)
)
async def read_question_sheet(body: QuestionSheetRequest, run: QuickWork) -> QuestionSheet:
    """Read questions from pasted text or a file. A key that is in doubt is asked about, never guessed."""
    return await run(read_sheet, body)  # A long one would hold up moves.


@router.get("/bankers", response_description="The bankers.")
async def list_quiz_bankers() -> BankerList:
    """Those that a quiz can have, installed ones included."""
    return {"items": banker_entries(QuizTerms)}
