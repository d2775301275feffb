"""What clients send."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo, field_validator

from dealordice.chuck_a_luck.rules import DEFAULT_BALANCE, DEFAULT_CURRENCY, Bet, BetNotOffered, Game
from dealordice.chuck_a_luck.solver import MAX_TARGET
from dealordice.chuck_a_luck.tables import DEFAULT_TABLE, NUMBER, TABLES, Dice
from dealordice.engine.commands import MoveRequest
from dealordice.engine.schemas import NewGame
from dealordice.errors import InvalidChoice
from dealordice.fairness import Seeds
from dealordice.money import MAX_UNITS
from dealordice.moves import Move
from dealordice.validation.errors import blame, blaming
from dealordice.validation.fields import ClientSeed, Currency, Name, RequestModel, Whole, about

MAX_BETS = 20
BET_KINDS = tuple(dict.fromkeys(kind for table in TABLES.values() for kind in table.bets))


def _one_of(what: str, names: tuple[str, ...]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise InvalidChoice(
                f"There is no such {what}. Use one of: {', '.join(names)}.",
                "unknown_choice",
                choices=list(names),
            )
        return name

    return AfterValidator(check)


Units = Annotated[int, Whole(1, MAX_UNITS)]
EnteredDice = Annotated[
    Annotated[list[Annotated[int, Whole(1, 6)]], Field(min_length=3, max_length=3)] | None,
    about("With entered draws, and only then: what the three dice show."),
]
TableName = Annotated[
    Annotated[Name, _one_of("table", tuple(TABLES))] | None,
    about(f"One of `GET /tables`. Default: `{DEFAULT_TABLE}`.", "casino"),
]


def as_dice(faces: list[int] | None) -> Dice | None:
    return (faces[0], faces[1], faces[2]) if faces else None


class TableFields(RequestModel):
    balance: Annotated[Units | None, about(f"Whole units. Default: {DEFAULT_BALANCE}.")] = None
    table: TableName = None
    currency: Annotated[
        Currency | None,
        about(f"Three letters. It sets how money is written. Default: `{DEFAULT_CURRENCY}`.", "GBP"),
    ] = None

    def game(self, seeds: Seeds) -> Game:
        balance, currency = self.balance or DEFAULT_BALANCE, self.currency or DEFAULT_CURRENCY
        return Game(
            self.table or DEFAULT_TABLE, seeds, starting_balance=balance, balance=balance, currency=currency
        )


class NewDiceGame(TableFields, NewGame):
    """Every field is optional."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"balance": 10, "table": "classic"}]})


class Stake(RequestModel):
    amount: Annotated[Units, about("Whole units.", 5)]
    kind: Annotated[
        Annotated[Name, _one_of("kind of bet", BET_KINDS)] | None,
        about("One of the table's bets. Default: `number`.", NUMBER),
    ] = None
    number: Annotated[Annotated[int, Whole(1, 6)] | None, about("The face that a `number` bet backs.", 4)] = (
        Field(default=None, validate_default=True)
    )

    @field_validator("number")
    @classmethod
    def _only_for_number_bets(cls, number: int | None, others: ValidationInfo) -> int | None:
        if not others.data.get("amount") or "kind" not in others.data:
            return number  # A quit needs none, and a bad amount or kind has its own error.
        kind = others.data["kind"] or NUMBER
        if kind == NUMBER and number is None:
            raise InvalidChoice("Send the number to bet on, from 1 to 6.", "missing")
        if kind != NUMBER and number is not None:
            raise InvalidChoice(f"A bet on {kind} takes no number. Leave it out.", "not_allowed")
        return number

    def bet(self) -> Bet:
        return Bet(self.amount, self.kind or NUMBER, self.number)


class BetRequest(Stake, MoveRequest):
    action = "bets"

    amount: Annotated[int, Whole(0, MAX_UNITS), about("Whole units. 0 quits, and needs no number.", 5)]
    client_seed: ClientSeed = None
    dice: EnteredDice = None

    def apply(self, game: Game) -> Move[Game]:
        with blaming("/kind"):
            return (
                game.roll([self.bet()], self.client_seed, as_dice(self.dice)) if self.amount else game.quit()
            )


def within_the_limit(bets: list[Stake]) -> list[Stake]:
    if sum(bet.amount for bet in bets) > MAX_UNITS:
        raise InvalidChoice(f"Stake at most {MAX_UNITS:,} on one roll.", "out_of_range", maximum=MAX_UNITS)
    return bets


@contextmanager
def blaming_a_bet() -> Iterator[None]:
    try:
        yield
    except BetNotOffered as refusal:
        raise blame(f"/bets/{refusal.index}/kind", refusal) from None


class RollRequest(MoveRequest):
    action = "rolls"

    bets: Annotated[
        list[Stake],
        Field(min_length=1, max_length=MAX_BETS),
        AfterValidator(within_the_limit),
        about("Together they must fit the balance."),
    ]
    client_seed: ClientSeed = None
    dice: EnteredDice = None

    def apply(self, game: Game) -> Move[Game]:
        with blaming_a_bet():
            return game.roll([stake.bet() for stake in self.bets], self.client_seed, as_dice(self.dice))


class QuitRequest(MoveRequest):
    action = "quit"

    def apply(self, game: Game) -> Move[Game]:
        return game.quit()


class DiceAnalysisRequest(RequestModel):
    balance: Annotated[Units, about("What you have.", 10)]
    target: Annotated[int, Whole(1, MAX_TARGET), about("What you want to reach.", 100)]
    table: TableName = None
