"""Checks a transcript by playing it again from its seeds."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import ValidationError

from dealordice.engine.kind import Json, Kind, S, Saved
from dealordice.errors import Problem
from dealordice.fairness import ALGORITHM, MAX_SERVER_SEED_BYTES, Seeds
from dealordice.validation.decode import REPEATED
from dealordice.validation.errors import invalid_request

_ADDED_SINCE_THE_FIRST_RELEASE = {"game.kind", "game.rules.whole_offers"}


class Mismatch(Exception):
    """The first thing that is wrong with a transcript."""


class Verified(NamedTuple):
    moves: int
    caveats: list[str]


def verify(kinds: Mapping[str, Kind[Any]], transcript: object, commitment: str | None = None) -> Verified:
    """Raises Mismatch unless every draw, move and payout agrees with the transcript."""
    if not (
        isinstance(transcript, dict)
        and isinstance(view := transcript.get("game"), dict)
        and isinstance(events := transcript.get("events"), list)
    ):
        raise Mismatch(
            'This is not a transcript: it needs "game" and "events". Save the game\'s /transcript.'
        )
    with _reading("game"):
        seeds = _revealed_seeds(view["fairness"], commitment)
        kind = _kind_of(view, kinds)
        state = kind.restart(view, seeds)
        game = Saved(
            kind, view["id"], 0, view["created_at"], view["created_at"], view["title"], view["player"], state
        )
    for index, event in enumerate(events):
        with _reading(f"events[{index}]"):
            game = _replay(game, event, f"events[{index}]")
    if not game.state.finished:
        raise Mismatch(f"The {len(events)} events do not finish the game, so some are missing.")
    # The closing words may differ between releases; every fact in them is checked elsewhere.
    _compare({name: value for name, value in game.view().items() if name != "message"}, view, "game")
    seeded = "The game was seeded: whoever knew or guessed the seed could foresee it."
    caveats = (kind.taken_on_trust(game.state), seeded if game.state.seeds.seeded else None)
    return Verified(game.version, [caveat for caveat in caveats if caveat])


def _kind_of(view: Json, kinds: Mapping[str, Kind[Any]]) -> Kind[Any]:
    for kind in kinds.values():
        if view["kind"] == kind.name if "kind" in view else kind.telltale_field in view:
            return kind
    raise Mismatch(f"This is not a game that this release knows: {', '.join(kinds)}.")


def _revealed_seeds(fairness: Json, saved_commitment: str | None) -> Seeds:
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
    _compare(game.kind.event(happened, after.version, after.updated_at), event, where)
    return after


def _compare(expected: object, found: object, where: str) -> None:
    """Fields that this release does not know are ignored."""
    if found is REPEATED:
        raise Mismatch(f"{where} is given more than once.")
    if isinstance(expected, dict) and isinstance(found, dict):
        for name, value in expected.items():
            if name in found:
                _compare(value, found[name], f"{where}.{name}")
            elif f"{where}.{name}" not in _ADDED_SINCE_THE_FIRST_RELEASE:
                raise Mismatch(f"{where}.{name} is missing.")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for index, (value, other) in enumerate(zip(expected, found, strict=True)):
            _compare(value, other, f"{where}[{index}]")
    elif _exact(expected) != _exact(found) or isinstance(expected, bool) != isinstance(found, bool):
        raise Mismatch(f"{where} is {_shown(found)}, but replaying the game gives {_shown(expected)}.")


def _exact(value: object) -> object:
    return Decimal(str(value)) if isinstance(value, float) else value


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return f"{'a list' if isinstance(value, list) else 'an object'} of {len(value)}"
    return (str(value) if isinstance(value, Decimal) else json.dumps(value))[:200]


@contextmanager
def _reading(where: str) -> Iterator[None]:
    """A transcript may hold anything, so say where it stopped making sense."""
    try:
        yield
    except ValidationError as error:
        raise Mismatch(f"{where} is not valid: {invalid_request(error.errors()).detail}") from None
    except Problem as refusal:
        raise Mismatch(f"{where} is against the rules: {refusal.detail}") from None
    except KeyError as error:
        raise Mismatch(f"{where} lacks the field {error}.") from None
    except (TypeError, AttributeError):
        raise Mismatch(f"{where} does not have the shape that the server writes.") from None
