"""The review of every seat in a finished room, as JSON or CSV, made a seat at a time."""

from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing
from typing import NamedTuple

from pydantic_core import to_json

from dealordice.api.rooms.downloads import packed
from dealordice.api.services import Services
from dealordice.deal.kind import DEAL
from dealordice.deal.odds.player import PlayerFields
from dealordice.deal.odds.review import Assessment, Choice, assess, review_game
from dealordice.deal.rooms import rules
from dealordice.deal.rooms.kind import DEAL_ROOMS
from dealordice.deal.rooms.schemas import SeatReview
from dealordice.deal.schemas import Review
from dealordice.errors import WrongPhase
from dealordice.money import to_units
from dealordice.rooms.requests import MAX_SEATS
from dealordice.rooms.rows import NO_SCORE
from dealordice.rooms.transaction import RoomTransaction
from dealordice.rooms.views import Room
from dealordice.solver_queue import Solve
from dealordice.spreadsheet import csv_header, csv_lines

CSV_COLUMNS = (
    "number", "name", "score", "round", "remaining", "mean", "offer", "choice", "play_on_value", "best",
    "cost", "break_even", "given_up", "at_least", "at_most", "consistent", "risk_aversion", "wealth",
    "banker", "note",
)  # fmt: skip
_CHOICES: dict[str, Choice] = {rules.DEAL: "deal", rules.NO_DEAL: "no_deal", rules.SILENT: "silent"}


class _Seat(NamedTuple):
    number: int
    name: str
    score: int
    game_id: str | None
    history: str | None


async def room_review(
    services: Services,
    room_id: str,
    player: PlayerFields,
    format: str,
    offset: int = 0,
    limit: int = MAX_SEATS,
) -> AsyncGenerator[bytes]:
    """`offset` and `limit` are for JSON. CSV has every seat."""
    page = (offset, limit) if format == "json" else (0, MAX_SEATS)
    room, seats = await services.rooms(DEAL_ROOMS).look(room_id, lambda tx: _read_seats(tx, *page))

    def written(reviews: AsyncIterator[SeatReview]) -> AsyncGenerator[bytes]:
        return (
            _as_json(reviews, room.row.seats)
            if format == "json"
            else _as_csv(reviews, excel=format == "excel")
        )

    if room.row.mode == "together":  # One board, so one solution serves every seat.
        assessment = await assess(room.state.game, player, services.solvers.run)
        async with aclosing(services.downloads.pace(written(_on_one_board(seats, assessment)))) as pieces:
            async for piece in pieces:
                yield piece
    else:
        with services.solvers.long_job() as solve:
            async for piece in written(_in_own_games(seats, room, player, services, solve)):
                yield piece


def _read_seats(
    tx: RoomTransaction[rules.Board], offset: int, limit: int
) -> tuple[Room[rules.Board], Iterator[_Seat]]:
    if not tx.room.finished:
        raise WrongPhase("review", [*tx.room.actions, "close"])
    histories, rows = tx.seats.histories(), tx.seats.standings(offset, limit)
    seats = [(row.number, row.name, row.score, row.game_id, histories[row.number]) for row in rows]
    return tx.room, map(_Seat._make, packed(seats))


async def _on_one_board(seats: Iterator[_Seat], assessment: Assessment) -> AsyncIterator[SeatReview]:
    for seat in seats:
        yield _of_seat(seat, assessment.review(_CHOICES.get(letter) for letter in seat.history or ""))


async def _in_own_games(
    seats: Iterator[_Seat], room: Room[rules.Board], player: PlayerFields, services: Services, solve: Solve
) -> AsyncIterator[SeatReview]:
    unplayed = await review_game(room.state.game, player, solve)
    unplayed["note"] = "This seat has not finished a game."
    for seat in seats:
        game = (await services.games(DEAL).read(seat.game_id)).state if seat.game_id else None
        review = await review_game(game, player, solve) if game and game.finished else unplayed
        if review is not unplayed and seat.score == NO_SCORE:
            review["note"] = f"This game was finished after the room closed. {review['note'] or ''}".strip()
        yield _of_seat(seat, review)


def _of_seat(seat: _Seat, review: Review) -> SeatReview:
    score = None if seat.score == NO_SCORE else to_units(seat.score)
    return {"number": seat.number, "name": seat.name, "score": score, **review}


async def _as_json(reviews: AsyncIterator[SeatReview], total: int) -> AsyncGenerator[bytes]:
    yield b'{"items":['
    separator = b""
    async for review in reviews:
        yield separator + to_json(review)
        separator = b","
    yield b'],"total":%d}' % total


async def _as_csv(reviews: AsyncIterator[SeatReview], *, excel: bool) -> AsyncGenerator[bytes]:
    yield csv_header(CSV_COLUMNS, excel=excel).encode()
    async for review in reviews:
        rows = [
            {
                **review,
                **review["risk_aversion_range"],
                **decision,
                "remaining": " ".join(map(str, decision["remaining"])),
            }
            for decision in review["decisions"]
        ]
        yield csv_lines(CSV_COLUMNS, rows).encode()
