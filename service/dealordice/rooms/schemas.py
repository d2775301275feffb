"""The shapes of the answers that every room has."""

from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from dealordice.engine.schemas import DrawSource, EventBase, Fairness
from dealordice.rooms.rows import StopReason
from dealordice.rooms.rules import Mode, Role
from dealordice.validation.fields import Int64, Money, Timestamp, about

HostToken = Annotated[str, about("The host's bearer token. It is shown only this once.")]
SeatToken = Annotated[str, about("The seat's bearer token. Keep it: it is the only way back to the seat.")]
Digest = Annotated[str, about("SHA-256 over every answer settled so far, so that none can be altered later.")]


class SeatScore(TypedDict):
    number: Annotated[int, about("From 1, in the order of joining. No number is used twice.")]
    rank: Annotated[int | None, about("Equal scores share one: 1, 1, 3. Null with no score.")]
    score: Annotated[Money | None, about("The winnings, once there are any; at the dice, the balance.")]
    label: Annotated[str | None, about("That of the prize that was won.")]
    outcome: Annotated[str | None, about("Null while the seat plays, and then as a game's.", "deal")]
    chips_added: Annotated[Int64, about("The sum of the chips that the host has given it or taken from it.")]


class StandingsRow(SeatScore):
    name: str
    took_part: Annotated[
        bool, about("Whether a decision or a bet of its own was settled, or its game has a move.")
    ]
    game: Annotated[str | None, about("The path of the seat's game, in `apart`.")]


class TranscriptSeat(StandingsRow):
    """A seat that has a game of its own also has that game's transcript."""

    scored_version: NotRequired[Annotated[int, about("The version of its game that the score is of.")]]


class Standings(TypedDict):
    items: Annotated[list[StandingsRow], about("By score, highest first, and then by number.")]
    total: int


class SeriesTotal(TypedDict):
    score: Annotated[Money | None, about("The sum over the finished rooms in which it took part and scored.")]
    played: Annotated[int, about("How many rooms that is. With none, `score` is null.")]


class SeriesRow(SeriesTotal):
    number: int
    name: str
    rank: Annotated[int | None, about("Equal scores share one: 1, 1, 3. Null with no score.")]


class Series(TypedDict):
    rooms: Annotated[int, about("How many rooms of the series have finished, up to this one.")]
    items: Annotated[list[SeriesRow], about("By score, highest first, and then by number.")]
    total: int


class PodiumPlace(TypedDict):
    place: Annotated[int, about("1, 2 or 3, whatever the ties.")]
    score: Money
    label: Annotated[str | None, about("That of the prize, if all who share the place won the same one.")]
    seats: Annotated[int, about("How many share it.")]
    names: Annotated[list[str], about("Those of the first five.")]


class Podium(TypedDict):
    items: Annotated[list[PodiumPlace], about("The three highest scores among seats that took part.")]


class Seat(StandingsRow):
    series: SeriesTotal
    version: Annotated[Int64, about("The room's.")]
    answer: Annotated[dict[str, Any] | None, about("Its answer to the open prompt, as it was parsed.")]


class JoinedSeat(Seat):
    token: SeatToken


class NewToken(TypedDict):
    token: SeatToken
    answer_voided: Annotated[bool, about("Whether the seat had answered the open prompt, and so must again.")]


class RoomRole(TypedDict):
    role: Annotated[Literal[Role, "seat"], about("Whose token it is.")]


class Prompt(TypedDict):
    number: Annotated[int, about("From 1. Every answer and every settle names it.")]
    answered: int
    expected: Annotated[int, about("How many seats are still in.")]
    closes_at: Annotated[
        Timestamp | None, about("The end of the countdown. Answers count until the settle is made.")
    ]
    settles: Annotated[bool, about("Whether the server settles it at `closes_at`.")]


class Autopilot(TypedDict):
    answer_seconds: int
    step_seconds: int
    next_at: Annotated[Timestamp | None, about("When it next acts. Null while it waits for a person.")]


class RoomBase(TypedDict):
    id: Annotated[
        str, about("Unguessable. Anyone who has it can watch the room, and join unless it is locked.")
    ]
    kind: str
    mode: Mode
    title: str | None
    created_at: Timestamp
    updated_at: Timestamp
    finished_at: Timestamp | None
    version: Annotated[Int64, about("It rises with every change, a join or an answer too.")]
    phase: Annotated[str, about("A game's in `together`, and `play` in `apart`. The last is `finished`.")]
    actions: Annotated[
        list[str], about("The host's or banker's next move, and then `undo` if it may be made.")
    ]
    turn: Annotated[Role | None, about("Whose token the first of them needs.")]
    message: Annotated[str, about("One or two sentences to show as they are.")]
    code: Annotated[str, about("What people type to find the room.", "BCD234")]
    locked: bool
    seats: Annotated[int, about("How many are taken.")]
    max_seats: int
    leaders: Annotated[list[StandingsRow], about("The first ten rows of the standings.")]
    prompt: Annotated[Prompt | None, about("The question that seats may answer now.")]
    autopilot: Annotated[Autopilot | None, about("Null while it is off.")]
    autopilot_stopped: Annotated[
        StopReason | None,
        about("Why it last stopped. Null again once it restarts, the host plays on, or the room finishes."),
    ]
    ends_at: Annotated[Timestamp | None, about("The deadline, at which the room closes by itself.")]
    answers_digest: Digest | None
    draws: DrawSource
    fairness: Annotated[Fairness | None, about("Null in `apart`, where each game has its own.")]
    featured_seat: Annotated[int | None, about("The seat that the host has featured, in `apart`.")]
    featured_game: Annotated[
        str | None, about("The path of that seat's game, or with none, of the last to be created or moved.")
    ]
    next: Annotated[str | None, about("The path of the rematch.")]


class RoomAddress(TypedDict):
    kind: str
    id: str
    path: str


class JoinEvent(EventBase):
    type: Literal["join"]
    number: int


class RemoveEvent(EventBase):
    type: Literal["remove"]
    number: int


class NewTokenEvent(EventBase):
    type: Literal["new_token"]
    number: int


SeatEvent = JoinEvent | RemoveEvent | NewTokenEvent


class AddedChips(TypedDict):
    number: int
    amount: Int64


class ChipsEvent(EventBase):
    type: Literal["chips"]
    seats: list[AddedChips]


class CloseEvent(EventBase):
    type: Literal["close"]


class SettleEventBase(EventBase):
    type: Literal["settle"]
    prompt: int
    answers_digest: Digest
