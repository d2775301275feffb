"""Chuck-a-Luck, as rooms see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic_core import from_json

from dealordice.chuck_a_luck.kind import DICE
from dealordice.chuck_a_luck.replay import recorded_roll
from dealordice.chuck_a_luck.rooms import schemas
from dealordice.chuck_a_luck.rooms.requests import BetsAnswer, NewDiceRoom
from dealordice.chuck_a_luck.rooms.rules import Cage, LastRoll, add_chips
from dealordice.chuck_a_luck.rules import pay_out
from dealordice.chuck_a_luck.views import roll_view
from dealordice.engine.kind import Json
from dealordice.engine.snapshots import SnapshotFormat, Snapshots
from dealordice.errors import InvalidRequest
from dealordice.fairness import Seeds
from dealordice.money import CENTS
from dealordice.moves import Move
from dealordice.rooms.kind import RoomKind, RoomSchemas


class _CageSnapshots(Snapshots[Cage]):
    def format_of(self, cage: Cage) -> int:
        own = SnapshotFormat.SPLIT_COUNTS if cage.split else SnapshotFormat.LONE_GAMES
        return max(own, DICE.snapshots.format_of(cage.lone_game(cage.seeds)))


def _view(cage: Cage) -> schemas.DiceRoomFields:
    won, lost, unchanged = cage.split or (None, None, None)
    last: schemas.RoomRoll = {
        "roll": cage.rolls,
        "dice": list(cage.dice or ()),
        "client_seed": cage.seeds.client or "",
        "won": won,
        "lost": lost,
        "unchanged": unchanged,
    }
    return {
        "table": cage.table,
        "currency": cage.currency,
        "starting_balance": cage.starting_balance,
        "rolls": cage.rolls,
        "roll_limit": cage.roll_limit,
        "last_roll": last if cage.dice else None,
    }


def _seat_view(cage: Cage, cents: int | None, history: str | None, answers: Mapping[int, str]) -> Json:
    return {"last_roll": roll_view(cage.last_roll_of(cents or 0, history, answers)) if history else None}


def _message(cage: Cage, all_out: bool) -> str:
    rolled = "The three numbers rolled are {}, {}, {}. ".format(*cage.dice) if cage.dice else ""
    return rolled + (
        "The table is closed." if cage.closed else f"Place your bets for roll {cage.rolls + 1:,}."
    )


def _restart(view: Json, seeds: Seeds) -> Cage:
    return NewDiceRoom(
        table=view["table"],
        balance=view["starting_balance"],
        roll_limit=view["roll_limit"],
        currency=view.get("currency"),
    ).cage(seeds)


def _replay(cage: Cage, event: Json) -> Move[Cage]:
    raise InvalidRequest("/type", "A host has no such move.")


def _as_stored(cage: Cage, view: Json) -> Cage:
    return replace(cage, split=None) if (view["last_roll"] or {}).get("won") is None else cage


def _recorded_cents(view: Json, events: Sequence[Json]) -> int:
    def net(event: Json) -> int:
        return pay_out(
            view["table"], [stake.bet() for stake in recorded_roll(event).bets], tuple(event["dice"])
        ).net

    return (int(view["starting_balance"]) + sum(map(net, events))) * CENTS


DICE_ROOMS = RoomKind(
    game=DICE,
    snapshots=_CageSnapshots(Cage),
    schemas=RoomSchemas(
        schemas.DiceRoom,
        schemas.CreatedDiceRoom,
        schemas.DiceSeat,
        schemas.JoinedDiceSeat,
        schemas.DiceRoomTranscript,
    ),
    example=lambda: NewDiceRoom().cage(Seeds.create("demo")),
    view=_view,
    seat_view=_seat_view,
    shown_prompt=lambda history: LastRoll(*from_json(history)).number,
    message=_message,
    answers={BetsAnswer.action: BetsAnswer},
    restart=_restart,
    replay=_replay,
    as_stored=_as_stored,
    add_chips=add_chips,
    recorded_cents=_recorded_cents,
)
