"""How a game is stored."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from dealordice.deal.rules import Game, Offer, Phase
from dealordice.engine.snapshots import Snapshot, SnapshotFormat, Snapshots, require_known


@dataclass(frozen=True, slots=True)
class _Progress:
    """How far a game had come. A later state has the rest: the rules, the layout, and what went before."""

    phase: Phase
    round: int
    held: int
    swapped: bool
    cases_opened: int
    offers_made: int
    last_offer: tuple[Offer, ...]


_PROGRESS = TypeAdapter(_Progress)


class DealSnapshots(Snapshots[Game]):
    def format_of(self, game: Game) -> int:
        corrected = bool(game.offers and game.offers[-1].corrections)
        return SnapshotFormat.ROOMS if corrected or game.rules.whole_offers else SnapshotFormat.LONE_GAMES

    def checkpoint(self, game: Game) -> Snapshot:
        progress = _Progress(
            game.phase,
            game.round,
            game.held,
            game.swapped,
            len(game.opened),
            len(game.offers),
            game.offers[-1:],
        )
        return Snapshot(SnapshotFormat.ROOMS, _PROGRESS.dump_json(progress).decode())

    def rewind(self, later: Game, checkpoint: Snapshot) -> Game:
        if checkpoint.format == SnapshotFormat.LONE_GAMES:  # It holds the whole game.
            return self.load(checkpoint)
        require_known(checkpoint)
        then = _PROGRESS.validate_json(checkpoint.text)
        return replace(
            later,
            phase=then.phase,
            round=then.round,
            held=then.held,
            swapped=then.swapped,
            opened=later.opened[: then.cases_opened],
            offers=later.offers[: then.offers_made][:-1] + then.last_offer,
        )
