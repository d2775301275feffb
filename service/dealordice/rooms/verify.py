"""Checks a room's transcript by playing it again, down to each seat's score."""

from collections.abc import Mapping
from typing import Any

from dealordice.engine import verify as games
from dealordice.engine.kind import Json
from dealordice.engine.mismatch import Mismatch, compare, reading
from dealordice.engine.schemas import fairness_view
from dealordice.engine.verify import Verified
from dealordice.rooms.kind import RoomKind
from dealordice.rooms.replay import NUMBER, Replay
from dealordice.rooms.rules import Change
from dealordice.rooms.views import LEADERS
from dealordice.validation.fields import Whole


def verify(
    kinds: Mapping[str, RoomKind[Any]],
    transcript: Json,
    commitment: str | None = None,
    *,
    entered: bool = False,
) -> Verified:
    """Raises Mismatch unless every draw, answer and score agrees with the transcript."""
    view, seats, events = (transcript.get(part) for part in ("room", "seats", "events"))
    if not (isinstance(view, dict) and isinstance(seats, list) and isinstance(events, list)):
        raise Mismatch(
            'This is not a transcript: it needs "room", "seats" and "events". Save the /transcript.'
        )
    with reading("room"):
        replay = Replay(kinds, view, commitment, entered=entered, whole="only_seat" not in transcript)
    for index, event in enumerate(events):
        with reading(f"events[{index}]"):
            replay.apply(event, f"events[{index}]")
    if not replay.finished:
        raise Mismatch(f"The {len(events)} events do not finish the room, so some are missing.")

    verified = replay.verified(len(events))
    if not replay.together:
        verified = _score_games(replay, view, seats, verified)
    with reading("seats"):
        standings = replay.standings()
        if not replay.whole and [row["number"] for row in standings] != _listed(transcript["only_seat"]):
            raise Mismatch("only_seat is not the one seat that the events have.")
        compare(standings, seats, "seats")
        leaders = [
            {**row, "name": seat["name"], "game": seat["game"]}
            for row, seat in zip(standings[:LEADERS], seats, strict=False)
        ]
    with reading("room"):
        compare({**replay.view(view), "leaders": leaders if replay.whole else []}, view, "room")
        if NUMBER.read(view["version"]) < replay.version:
            raise Mismatch("room.version is lower than that of the last event.")
    return verified


def _listed(number: object) -> list[object]:
    return [] if number is None else [number]


def _score_games(replay: Replay, view: Json, seats: list[Json], verified: Verified) -> Verified:
    """Each score is that of the seat's own game, at the version that it had when the room closed."""
    moves, unfinished, played_on = verified.moves, 0, 0
    for index, seat in enumerate(seats):
        with reading(where := f"seats[{index}]"):
            if seat["game"] is None or (number := NUMBER.read(seat["number"])) not in replay.seats:
                continue
            game, events = seat["transcript"]["game"], seat["transcript"]["events"]
            _require_own_game(replay, view, seat, where)
            version = Whole(0, len(events)).read(seat["scored_version"])
            is_secret = game["phase"] != "finished" and game["fairness"]["server_seed"] is None
            if replay.state.seeds.entered or not is_secret:
                played = _verify_game(replay, seat["transcript"], where)
                score, moves = played.scores[version], moves + played.moves
            else:
                score = replay.kind.recorded_score(game, events[:version])
                unfinished += 1
            played_on += version < len(events)
            replay.seats[number], replay.scored_versions[number] = Change(number, score, None), version
    caveats = (
        unfinished and f"Games that are unfinished, and whose scores were taken as recorded: {unfinished:,}.",
        played_on and f"Games that went on after the close, and count only up to it: {played_on:,}.",
    )
    return Verified(moves, verified.caveats + [caveat for caveat in caveats if caveat])


def _require_own_game(replay: Replay, view: Json, seat: Json, where: str) -> None:
    kind, game = replay.kind, seat["transcript"]["game"]
    if not (seat["game"].endswith(f"/{game['id']}") and game["room"].endswith(f"/{view['id']}")):
        raise Mismatch(f"{where} holds the transcript of another game.")
    algorithm = fairness_view(replay.state.seeds, revealed=False)["algorithm"]
    given = {
        "title": view["title"],
        "player": seat["name"],
        "draws": replay.state.seeds.source,
        "fairness": {"algorithm": algorithm, "seeded": False},
    }
    compare(given, game, f"{where}.transcript.game")
    rules = kind.view(kind.restart(game, replay.state.seeds))
    compare(kind.view(kind.when_begun(replay.state, game)), rules, f"{where}.transcript.game")


def _verify_game(replay: Replay, transcript: Json, where: str) -> Verified:
    """Entered draws hide nothing, so such a game can be checked as far as it went."""
    kinds, entered = {replay.kind.name: replay.kind.game}, replay.state.seeds.entered
    try:
        return games.verify(kinds, transcript, entered=entered, unfinished=entered)
    except Mismatch as mismatch:
        raise Mismatch(f"In the game of {where}: {mismatch}") from None
