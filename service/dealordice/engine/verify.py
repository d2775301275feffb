"""Checks a transcript by playing it again from its seeds."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dealordice.engine.kind import Json, Kind, S, Saved
from dealordice.engine.mismatch import Mismatch, compare, reading
from dealordice.fairness import ALGORITHM, MAX_SERVER_SEED_BYTES, NO_ALGORITHM, Seeds
from dealordice.score import Score


class Verified(NamedTuple):
    moves: int
    caveats: list[str]
    scores: Sequence[Score] = ()
    """A game's, at each version."""


def verify(
    kinds: Mapping[str, Kind[Any]],
    transcript: object,
    commitment: str | None = None,
    *,
    entered: bool = False,
    unfinished: bool = False,
) -> Verified:
    """Raises Mismatch unless every draw, move and payout agrees with the transcript.

    Nothing proves draws that were entered, so they fail unless `entered` allows them. Likewise
    `unfinished` allows a game that has not ended.
    """
    if not (
        isinstance(transcript, dict)
        and isinstance(view := transcript.get("game"), dict)
        and isinstance(events := transcript.get("events"), list)
    ):
        raise Mismatch(
            'This is not a transcript: it needs "game" and "events". Save the game\'s /transcript.'
        )
    with reading("game"):
        seeds = revealed_seeds(view["fairness"], commitment, entered=entered)
        kind = _kind_of(view, kinds)
        state = kind.restart(view, seeds)
        game = Saved(
            kind,
            view["id"],
            0,
            view["created_at"],
            view["created_at"],
            view["title"],
            view["player"],
            state,
            view.get("room"),
        )
        if view["phase"] != "finished" and not unfinished:
            raise Mismatch("The game is not finished. Finish it, then verify.")
    scores = [state.score]
    for index, event in enumerate(events):
        with reading(f"events[{index}]"):
            game = _replay(game, event, f"events[{index}]")
        scores.append(game.state.score)
    if not (game.state.finished or unfinished):
        raise Mismatch(f"The {len(events)} events do not finish the game, so some are missing.")
    # The closing words may differ between releases; every fact in them is checked elsewhere.
    compare({name: value for name, value in game.view().items() if name != "message"}, view, "game")
    return Verified(game.version, caveats(kind, game.state), scores)


def caveats(kind: Kind[S], state: S) -> list[str]:
    seeded = "The game was seeded: whoever knew or guessed the seed could foresee it."
    entered = "The draws were entered by a person, so they were taken as recorded."
    found = kind.taken_on_trust(state), state.seeds.seeded and seeded, state.seeds.entered and entered
    return [caveat for caveat in found if caveat]


def _kind_of(view: Json, kinds: Mapping[str, Kind[Any]]) -> Kind[Any]:
    for kind in kinds.values():
        if view["kind"] == kind.name if "kind" in view else kind.distinguishing_field in view:
            return kind
    raise Mismatch(f"This is not a game that this release knows: {', '.join(kinds)}.")


def unproved_seeds(saved_commitment: str | None, *, allowed: bool) -> Seeds:
    """For a transcript which says that its draws were entered."""
    if saved_commitment:
        raise Mismatch(
            "The draws were entered by a person, so they are not those of the commitment that you saved."
        )
    if not allowed:
        raise Mismatch(
            "The draws were entered by a person, so nothing proves them. Give --entered to check the rest."
        )
    return Seeds.create(entered=True)


def revealed_seeds(fairness: Json, saved_commitment: str | None, *, entered: bool) -> Seeds:
    if fairness["algorithm"] == NO_ALGORITHM:
        return unproved_seeds(saved_commitment, allowed=entered)
    if fairness["algorithm"] != ALGORITHM:
        raise Mismatch(f"The algorithm is not {ALGORITHM}, the only one that this release can check.")
    server = fairness["server_seed"]
    if server is None:
        raise Mismatch(
            "The game is not finished, so its server seed is still secret. Finish it, then verify."
        )
    if not (isinstance(server, str) and server.isascii() and 1 <= len(server) <= MAX_SERVER_SEED_BYTES):
        raise Mismatch(f"The server seed is not 1 to {MAX_SERVER_SEED_BYTES} ASCII characters.")
    chosen = fairness["seeded"] is True or not re.fullmatch("[0-9a-f]{64}", server)
    seeds = Seeds(server, None, seeded=chosen)
    if fairness["commitment"] != seeds.commitment:
        raise Mismatch(f"The server seed hashes to {seeds.commitment}, not to the transcript's commitment.")
    if saved_commitment is not None and saved_commitment != seeds.commitment:
        raise Mismatch(f"The server seed hashes to {seeds.commitment}, not to the commitment that you saved.")
    return seeds


def _replay(game: Saved[S], event: Json, where: str) -> Saved[S]:
    state, happened = game.kind.replay(game.state, event)
    after = game.at(game.version + 1, event["at"], state)
    compare(game.kind.event(happened, after.version, after.updated_at), event, where)
    return after
