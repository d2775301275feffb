"""The fields that every game's requests and answers share."""

from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from dealordice.engine.kind import Kind, Role, S, Saved
from dealordice.fairness import ALGORITHM, NO_ALGORITHM, Draws, Seeds
from dealordice.validation.fields import ANY_CASE, Int64, Label, RequestModel, Seed, Timestamp, Whole, about

MAX_VERSION = 2**31 - 1
MAX_PAGE = 1_000
Version = Annotated[int, Whole(0, MAX_VERSION)]


class Creation(RequestModel):
    seed: Annotated[
        Seed | None,
        about(
            "Fixes the server seed, for tests or for a lesson. Whoever knows it can foresee the game.", "demo"
        ),
    ] = None
    title: Annotated[Label | None, about("Shown with the game, and used by `dealordice export`.")] = None
    draws: Annotated[
        Annotated[Draws, ANY_CASE] | None,
        about(
            "`server` (the default), or `entered` for real boxes or dice: each move then says what came out."
        ),
    ] = None

    def seeds(self) -> Seeds:
        return Seeds.create(self.seed, entered=self.draws == "entered")


class NewGame(Creation):
    player: Annotated[Label | None, about("The player's name.")] = None


class NoFields(RequestModel):
    """This move has no fields, so the body may be left out."""


class EventsQuery(RequestModel):
    after: Annotated[Version, about("List the events after this version.")] = 0
    limit: Annotated[int, Whole(1, MAX_PAGE), about("How many events a page holds.")] = 100


_EXCEL = "`excel` is CSV with a byte-order mark, without which Excel garbles accents."
JsonOrCsv = Annotated[Literal["json", "csv", "excel"], ANY_CASE, about(_EXCEL)]


class TranscriptQuery(RequestModel):
    format: JsonOrCsv = "json"


class CsvQuery(RequestModel):
    format: Annotated[Literal["csv", "excel"], ANY_CASE, about(_EXCEL)] = "csv"


DrawSource = Annotated[Draws, about("Whether the server makes the draws, or whoever moves enters them.")]


class Fairness(TypedDict):
    """What is needed to check the draws. Entered ones have the algorithm `none`, and nothing to check."""

    algorithm: Annotated[str, about("How draws are made from the seeds.", ALGORITHM)]
    commitment: Annotated[str, about("The SHA-256 of the server seed. Save it before the first draw.")]
    client_seed: Annotated[str | None, about("The client seed of the latest draw; null before the first.")]
    server_seed: Annotated[str | None, about("Null until the game is finished.")]
    seeded: Annotated[bool, about("Whether the game's creator chose the server seed.")]


class GameBase(TypedDict):
    id: Annotated[str, about("Unguessable. Anyone who has it can watch the game.")]
    kind: Annotated[str, about("Which game it is, as its path says.", "deal-or-no-deal")]
    created_at: Timestamp
    updated_at: Timestamp
    title: str | None
    player: str | None
    room: Annotated[str | None, about("The path of the room, if this is a seat's game.")]
    version: Annotated[Int64, about("0 at creation, and one more for each accepted move.")]
    actions: Annotated[list[str], about("The moves allowed now, each the last word of its route.")]
    turn: Annotated[Role | None, about("Whose token the first of them needs; null when finished.")]
    message: Annotated[str, about("One or two sentences to show as they are.")]
    draws: DrawSource
    fairness: Fairness


class GameRole(TypedDict):
    role: Annotated[Role, about("Whose token it is. In a seat's game, the seat is the `player`.")]


class EventBase(TypedDict):
    version: Annotated[Int64, about("The version that this move made.")]
    at: Timestamp
    by: NotRequired[
        Annotated[Literal["clock"], about("In a room, marks a move that the server made for the host.")]
    ]


Token = Annotated[str, about("The player's bearer token. It is shown only this once.")]
NextAfter = Annotated[Int64 | None, about("The `after` for the next page; null on the last.")]


def base_view(game: Saved[Any], message: str) -> GameBase:
    state, actions = game.state, game.state.actions
    return {
        "id": game.id,
        "kind": game.kind.name,
        "created_at": game.created_at,
        "updated_at": game.updated_at,
        "title": game.title,
        "player": game.player,
        "room": game.room,
        "version": game.version,
        "actions": list(actions),
        "turn": state.role_for(actions[0]) if actions else None,
        "message": message,
        "draws": state.seeds.source,
        "fairness": fairness_view(state.seeds, revealed=state.finished),
    }


def fairness_view(seeds: Seeds, *, revealed: bool) -> Fairness:
    if seeds.entered:
        return {
            "algorithm": NO_ALGORITHM,
            "commitment": "",
            "client_seed": None,
            "server_seed": None,
            "seeded": False,
        }
    return {
        "algorithm": ALGORITHM,
        "commitment": seeds.commitment,
        "client_seed": seeds.client,
        "server_seed": seeds.server if revealed else None,
        "seeded": seeds.seeded,
    }


def example_of(kind: Kind[S], state: S, version: int) -> Saved[S]:
    started, moved = "2026-01-01T20:00:00.000Z", "2026-01-01T20:01:30.000Z"
    return Saved(
        kind, "6f1d0c4be2a94d57a1c83e905b7f2d68", version, started, moved, "Games night", None, state
    )
