"""What hosts and seats send, whatever the game."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import Field, StrictBool
from pydantic_core import to_json

from dealordice.engine.commands import MoveRequest
from dealordice.engine.schemas import MAX_PAGE, Creation, JsonOrCsv
from dealordice.errors import InvalidRequest
from dealordice.fairness import Seeds
from dealordice.rooms.names import MAX_VISIBLE, PlayerName
from dealordice.rooms.rules import Mode
from dealordice.validation.fields import ANY_CASE, Label, Reader, RequestModel, Whole, about

DEFAULT_SEATS, MAX_SEATS = 1_000, 10_000
_LONGEST_COUNTDOWN = 600
_MAX_NUMBER = 2**31 - 1
_TOKEN = "^[A-Za-z0-9._~-]{32,128}$"

SeatNumber = Annotated[int, Whole(1, _MAX_NUMBER)]
Count = Annotated[int, Whole(0, _MAX_NUMBER)]
PromptNumber = Annotated[Count, about("The `number` of the prompt that you saw.", 1)]


class _ChosenToken(Reader):
    def read(self, value: object) -> str:
        if not (isinstance(value, str) and re.fullmatch(_TOKEN, value)):
            raise ValueError("Send 32 to 128 random letters, digits, dashes or underscores.")
        return value

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "pattern": _TOKEN}


class NewRoom(Creation):
    mode: Annotated[
        Annotated[Mode, ANY_CASE] | None,
        about("`together` (the default) shares one board or cage. In `apart`, each seat has its own game."),
    ] = None
    locked: Annotated[StrictBool | None, about("True lets only the host add seats.")] = None
    max_seats: Annotated[
        Annotated[int, Whole(1, MAX_SEATS)] | None, about(f"Default: {DEFAULT_SEATS:,}.")
    ] = None

    def seeds(self) -> Seeds:
        if self.seed is not None and self.mode == "apart":
            raise InvalidRequest(
                "/seed", "Seats that play apart have their own draws. Leave the seed out.", "not_allowed"
            )
        return Seeds.create(self.seed)


class JoinRequest(RequestModel):
    name: Annotated[
        str, PlayerName(100), about(f"1 to {MAX_VISIBLE} visible characters, unique in the room.", "Table 3")
    ]
    token: Annotated[
        Annotated[str, _ChosenToken()] | None,
        about("A random token of your own making. Sending it again gives the same seat, so a retry is safe."),
    ] = None


class AnswerRequest(RequestModel):
    action: ClassVar[str]

    prompt: PromptNumber

    def answer(self, state: Any, cents: int | None) -> dict[str, Any]:
        """As it is kept and, once settled, published. Raises a refusal if the rules do not allow it."""
        return self.model_dump(exclude={"prompt"})

    def answer_text(self, state: Any, cents: int | None) -> str:
        return to_json(self.answer(state, cents)).decode()


class SettleRequest(MoveRequest):
    action = "settle"

    prompt: PromptNumber

    def chosen_seed(self) -> str | None:
        """The host's share of the draw, in a game whose settle makes one."""
        return None


class CountdownRequest(MoveRequest):
    action = "countdown"

    prompt: PromptNumber
    seconds: Annotated[
        Annotated[int, Whole(1, _LONGEST_COUNTDOWN)] | None, about("From now. Null calls it off.", 30)
    ] = None


class CloseRequest(MoveRequest):
    action = "close"


class LockRequest(MoveRequest):
    action = "lock"

    locked: Annotated[StrictBool, about("True lets only the host add seats.", True)]


class FeatureRequest(MoveRequest):
    action = "feature"

    number: Annotated[SeatNumber | None, about("The seat, or null to follow whoever moved last.", 1)] = None


class RemoveRequest(MoveRequest):
    action = "remove"

    first: int
    last: int | None
    in_range: Annotated[bool, Field(exclude=True)]
    """False if it names one seat, which must then exist."""


class RemoveQuery(RequestModel):
    after: Annotated[Count, about("Remove every seat with a higher number. 0 removes them all.")]
    through: Annotated[
        SeatNumber | None,
        about("The last to remove. Send the last that you saw, to spare any who join later."),
    ] = None

    def removal(self) -> RemoveRequest:
        if self.through is not None and self.through <= self.after:
            raise InvalidRequest(
                "/through",
                'Send a number above "after", or leave it out.',
                "out_of_range",
                minimum=self.after + 1,
            )
        return RemoveRequest(first=self.after + 1, last=self.through, in_range=True)


class RematchRequest(RequestModel):
    title: Annotated[Label | None, about("Default: this room's.")] = None


class PageQuery(RequestModel):
    offset: Annotated[Count, about("How many rows to skip.")] = 0
    limit: Annotated[int, Whole(1, MAX_PAGE), about("How many rows a page holds.")] = 100


class StandingsQuery(PageQuery):
    format: JsonOrCsv = "json"
