"""The rules. A move returns a new game and its event, or raises a refusal. Nothing has a side effect."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from dealordice.deal.bankers.base import Situation
from dealordice.deal.events import Decided, Offered, Opened, Picked, Swapped
from dealordice.deal.formats import HUMAN, Prize, Rules
from dealordice.deal.moves import MOVES, Phase
from dealordice.errors import CaseUnavailable, GameFinished, InvalidChoice, TooManyCases, WrongPhase
from dealordice.fairness import Seeds
from dealordice.moves import Move
from dealordice.score import Score

Decision = Literal["deal", "no_deal"]
Verdict = Literal["won", "lost", "tie"]

_LAYOUT_NONCE = 0


@dataclass(frozen=True, slots=True)
class Offer:
    prize: Prize
    accepted: bool | None = None
    corrections: int = 0  # counted while it is on the table


@dataclass(frozen=True, slots=True)
class Result:
    dealt: bool
    taken: Prize
    turned_down: Prize
    held: Prize
    other: Prize | None

    @property
    def outcome(self) -> Decision:
        return "deal" if self.dealt else "no_deal"

    @property
    def verdict(self) -> Verdict:
        if self.taken.amount == self.turned_down.amount:
            return "tie"
        return "won" if self.taken.amount > self.turned_down.amount else "lost"


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    seeds: Seeds
    phase: Phase = "pick"
    round: int = 1
    layout: tuple[int, ...] = ()  # each case's place in rules.prizes; drawn at the pick, and secret
    held: int = 0  # a case's number; 0 before the pick
    opened: tuple[int, ...] = ()
    offers: tuple[Offer, ...] = ()  # one a round
    swapped: bool = False

    def pick(self, case: int, client_seed: str | None = None) -> Move[Self]:
        self.require("pick")
        self._require_case(case)
        seeds = self.seeds.with_client(client_seed)
        layout = seeds.shuffle(_LAYOUT_NONCE, len(self.rules.prizes))
        after = replace(self, phase="open", seeds=seeds, layout=layout, held=case)
        return Move(after, Picked(case, seeds.client or ""))

    def open(self, cases: Sequence[int]) -> Move[Self]:
        self.require("open")
        for case in cases:
            self._require_case(case)
        opened = self.opened
        for case in cases:
            if case == self.held:
                raise CaseUnavailable(f"Case {case} is the one you are holding. Open another.")
            if case in opened:
                raise CaseUnavailable(f"Case {case} is already open. Open another.")
            opened += (case,)
        left = self.left_to_open
        if len(cases) > left:
            raise TooManyCases(f"That is {len(cases)} cases, and this round has {left} left. Open fewer.")
        after = replace(self, phase="offer" if len(cases) == left else "open", opened=opened)
        return Move(after, Opened({case: self.prize_in(case) for case in cases}))

    def offer(self, prize: Prize) -> Move[Self]:
        """Put an offer on the table. A human banker may replace one that is still there."""
        if not (self.phase == "decide" and self.has_human_banker):
            self.require("offer")
        corrections = self.offers[-1].corrections + 1 if self.phase == "decide" else 0
        offers = (*self.offers[: self.round - 1], Offer(prize, corrections=corrections))
        return Move(replace(self, phase="decide", offers=offers), Offered(self.round, prize))

    def decide(self, deal: bool) -> Move[Self]:
        self.require("decision")
        offers = (*self.offers[:-1], Offer(self.offers[-1].prize, accepted=deal))
        if not deal and self.round < len(self.rules.rounds):
            return Move(replace(self, phase="open", offers=offers, round=self.round + 1), Decided(deal))
        may_swap = not deal and self.rules.swap and len(self.closed) == 1
        return Move(replace(self, phase="swap" if may_swap else "finished", offers=offers), Decided(deal))

    def swap(self, swap: bool) -> Move[Self]:
        self.require("swap")
        held = self.closed[0] if swap else self.held
        return Move(replace(self, phase="finished", swapped=swap, held=held), Swapped(swap, held))

    def stop(self) -> Self:
        """End it here, as closing a room does. A player who has not dealt wins the held case."""
        return replace(self, phase="finished")

    def require(self, action: str) -> None:
        if self.finished:
            raise GameFinished
        if action not in self.actions:
            raise WrongPhase(action, self.actions)

    def _require_case(self, case: int) -> None:
        if not 1 <= case <= (last := len(self.rules.prizes)):
            raise InvalidChoice(
                f"There is no case {case}. Choose 1 to {last}.", "out_of_range", minimum=1, maximum=last
            )

    def role_for(self, action: str) -> Literal["player", "banker"]:
        return "banker" if action == "offer" and self.has_human_banker else "player"

    def prize_in(self, case: int) -> Prize:
        return self.rules.prizes[self.layout[case - 1]]

    def board(self) -> list[tuple[Prize, bool]]:
        """Each prize and whether it is in play. Of identical prizes the first goes first, whichever
        was drawn, so that the board says nothing about the shuffle."""
        prizes = self.rules.prizes
        gone: set[int] = set()
        for case in self.opened:
            prize = self.prize_in(case)
            place = prizes.index(prize)
            while place in gone:
                place = prizes.index(prize, place + 1)
            gone.add(place)
        return [(prize, place not in gone) for place, prize in enumerate(prizes)]

    def situation(self) -> Situation:
        remaining = tuple([prize.amount for prize, in_play in self.board() if in_play])
        return Situation(self.rules.amounts, remaining, self.round, self.rules.rounds)

    def situation_with_history(self) -> Situation:
        return replace(
            self.situation(),
            offers=tuple(offer.prize.amount for offer in self.offers[: self.round - 1]),
            opened=tuple(self.prize_in(case).amount for case in self.opened),
            seed=self.seeds.derive("banker"),
        )

    def situations_at_offers(self) -> list[Situation]:
        counts = itertools.accumulate(self.rules.rounds[: len(self.offers)])
        return [
            replace(self, opened=self.opened[:count], round=number).situation()
            for number, count in enumerate(counts, 1)
        ]

    def result(self) -> Result:
        """How a game that was played to its end came out."""
        offer, held, closed = self.offers[-1], self.prize_in(self.held), self.closed
        other = self.prize_in(closed[0]) if len(closed) == 1 else None
        if offer.accepted:
            return Result(dealt=True, taken=offer.prize, turned_down=held, held=held, other=other)
        return Result(dealt=False, taken=held, turned_down=offer.prize, held=held, other=other)

    @property
    def finished(self) -> bool:
        return self.phase == "finished"

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple([move.action for move in MOVES.values() if self.phase in move.phases])

    @property
    def score(self) -> Score:
        if self.offers and self.offers[-1].accepted:
            return Score(*self.offers[-1].prize, "deal")
        return Score(*self.prize_in(self.held), "no_deal") if self.finished and self.held else Score()

    @property
    def roles(self) -> tuple[Literal["player", "banker"], ...]:
        return ("player", "banker") if self.has_human_banker else ("player",)

    @property
    def has_human_banker(self) -> bool:
        return self.rules.banker == HUMAN

    @property
    def cases(self) -> range:
        return range(1, len(self.rules.prizes) + 1)

    @property
    def closed(self) -> list[int]:
        """The cases that are neither opened nor held."""
        return [case for case in self.cases if case != self.held and case not in self.opened]

    @property
    def left_to_open(self) -> int:
        return sum(self.rules.rounds[: self.round]) - len(self.opened) if self.phase == "open" else 0

    @property
    def offer_on_table(self) -> int | None:
        return self.offers[-1].prize.amount if self.phase == "decide" else None
