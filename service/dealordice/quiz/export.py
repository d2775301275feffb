"""A game as flat rows, for spreadsheets."""

from dealordice.engine.kind import Json
from dealordice.money import to_units
from dealordice.quiz.rules import Game

CSV_COLUMNS = (
    "version",
    "at",
    "type",
    "round",
    "choice",
    "text",
    "right",
    "deal",
    "case",
    "amount",
    "client_seed",
)


def csv_rows(event: Json) -> list[Json]:
    """A decision's amount is what it won."""
    return [{"amount": event.get("won"), **event}]


def summary(game: Game) -> Json:
    return {
        "phase": game.quiz.phase,
        "currency": game.quiz.terms.currency,
        "outcome": game.score.outcome,
        "winnings": to_units(game.cents),
        "round": game.quiz.round,
    }
