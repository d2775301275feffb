"""The quiz, as the rest of the service sees it."""

from dealordice.engine.kind import Kind, Saved, Schemas
from dealordice.engine.schemas import example_of
from dealordice.quiz import export, replay, schemas, views
from dealordice.quiz.board import draw_board
from dealordice.quiz.fields import EXAMPLE
from dealordice.quiz.requests import NewQuizGame, QuizAskRequest
from dealordice.quiz.rooms.history import History
from dealordice.quiz.rules import Game, Player
from dealordice.quiz.snapshots import QuizSnapshots


def _example() -> Saved[Game]:
    game = NewQuizGame.model_validate({"questions": EXAMPLE, "seed": "demo"}).game()
    return example_of(QUIZ, QuizAskRequest().apply(game).state, version=1)


QUIZ: Kind[Game] = Kind(
    name="quiz",
    short_name="quiz",
    title="Quiz",
    snapshots=QuizSnapshots(Game),
    schemas=Schemas(schemas.QuizGame, schemas.CreatedQuizGame, schemas.QuizEventPage, schemas.QuizTranscript),
    example=_example,
    view=views.view,
    event=views.event,
    board=draw_board,
    csv_columns=export.CSV_COLUMNS,
    csv_rows=export.csv_rows,
    summary=export.summary,
    distinguishing_field="question",
    restart=lambda view, seeds: Game(replay.restart(view, seeds)),
    replay=replay.replay,
    taken_on_trust=replay.taken_on_trust,
    seat_history=lambda game: History(Player(game.player.correct)).text(),
)
