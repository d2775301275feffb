"""One board for a whole room. It plays as a player who never deals, and each seat scores what its own
choices would have made of it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from dealordice.deal.rules import Game
from dealordice.fairness import Seeds
from dealordice.rooms.rules import Change, Entry, Role, Settlement
from dealordice.score import Score

# A seat's history has one of these for each round.
DEAL, NO_DEAL, SILENT, ABSENT = "d", "n", "s", "-"


class Tally(NamedTuple):
    deals: int
    no_deals: int
    silent: int


class SwapTally(NamedTuple):
    swaps: int
    keeps: int


@dataclass(frozen=True, slots=True)
class Board:
    game: Game
    tallies: tuple[Tally, ...] = ()  # one for each offer that has been settled
    swap_tally: SwapTally | None = None  # once settled, unless that was stored before the third format

    def settle(self, entries: Sequence[Entry], client_seed: str | None = None) -> Settlement[Self]:
        return self._settle_swaps(entries) if self.asks == "swap" else self._settle_decisions(entries)

    def _settle_decisions(self, entries: Sequence[Entry]) -> Settlement[Self]:
        game, refused = self.game, self.game.decide(False).state
        scores = {DEAL: game.decide(True).state.score, NO_DEAL: refused.score, SILENT: refused.score}
        choices = [
            SILENT if entry.answer is None else DEAL if json.loads(entry.answer)["deal"] else NO_DEAL
            for entry in entries
        ]
        changes = [
            Change(entry.number, scores[choice], (entry.history or "").ljust(game.round - 1, ABSENT) + choice)
            for entry, choice in zip(entries, choices, strict=True)
        ]
        tally = Tally(choices.count(DEAL), choices.count(NO_DEAL), choices.count(SILENT))
        after = replace(self, game=refused, tallies=(*self.tallies, tally))
        return Settlement(after, changes, {"round": game.round, **tally._asdict()})

    def _settle_swaps(self, entries: Sequence[Entry]) -> Settlement[Self]:
        kept = self.game.swap(False).state
        scores = {False: kept.score, True: self.game.swap(True).state.score}
        swaps = [entry.answer is not None and json.loads(entry.answer)["swap"] for entry in entries]
        changes = [
            Change(entry.number, scores[swap], entry.history)
            for entry, swap in zip(entries, swaps, strict=True)
        ]
        tally = SwapTally(swaps.count(True), swaps.count(False))
        return Settlement(replace(self, game=kept, swap_tally=tally), changes, {"swaps": tally.swaps})

    def close(self, entries: Sequence[Entry]) -> Settlement[Self]:
        game = replace(self.game, phase="finished")
        score = Score(*game.prize_in(game.held), "no_deal") if game.held else Score()
        return Settlement(replace(self, game=game), [Change(e.number, score, e.history) for e in entries], {})

    def restarted(self, seeds: Seeds) -> Self:
        return type(self)(self.lone_game(seeds))

    def lone_game(self, seeds: Seeds) -> Game:
        return Game(self.game.rules, seeds)

    def role_for(self, action: str) -> Role:
        return "banker" if self.game.role_for(action) == "banker" else "host"

    @property
    def roles(self) -> tuple[Role, ...]:
        return ("host", "banker") if self.game.has_human_banker else ("host",)

    @property
    def seeds(self) -> Seeds:
        return self.game.seeds

    @property
    def phase(self) -> str:
        return self.game.phase

    @property
    def asks(self) -> str | None:
        return self.game.actions[0] if self.phase in ("decide", "swap") else None

    @property
    def actions(self) -> tuple[str, ...]:
        return ("settle",) if self.asks else self.game.actions

    @property
    def starting_cents(self) -> None:
        return None
