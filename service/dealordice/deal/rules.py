"""The rules. A move returns a new game and its event, or raises a refusal. Nothing has a side effect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from dealordice.cases import layout as layouts
from dealordice.cases.bankers.base import Situation
from dealordice.cases.prizes import Prize
from dealordice.cases.terms import HUMAN
from dealordice.deal.formats import Rules
from dealordice.deal.moves import (
    CORRECT,
    MOVES,
    UNDO,
    Corrected,
    Decided,
    Offered,
    OfferedLater,
    Opened,
    Phase,
    Picked,
    Revealed,
    Skipped,
    Swapped,
    Undone,
)
from dealordice.errors import (
    CaseUnavailable,
    GameFinished,
    InvalidChoice,
    LimitReached,
    TooManyCases,
    WrongPhase,
)
from dealordice.fairness import Seeds
from dealordice.moves import Move
from dealordice.score import Score

Decision = Literal["deal", "no_deal"]
Verdict = Literal["won", "lost", "tie"]

MAX_UNDOS = MAX_CORRECTED_CASES = 100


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
    layout: layouts.Layout = ()  # made at the pick, and secret
    held: int = 0  # a case's number; 0 before the pick
    opened: tuple[int, ...] = ()
    offers: tuple[Offer, ...] = ()  # one a round, up to any deal
    swapped: bool = False
    later_offers: tuple[Prize, ...] = ()  # one a round, after it
    undos: int = 0
    corrected_cases: int = 0

    def pick(self, case: int, client_seed: str | None = None) -> Move[Self]:
        self.require("pick")
        self._require_case(case)
        seeds = self.seeds.with_client(client_seed)
        layout = layouts.draw(self.rules, seeds, nonce=0)
        after = replace(self, phase="open", seeds=seeds, layout=layout, held=case)
        return Move(after, Picked(case, seeds.client or ""))

    def open(self, cases: Sequence[int], said: Prize | None = None) -> Move[Self]:
        """With entered draws, it is one case, and `said` is what was in it."""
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
        layout = self._look_in(cases[0], said)
        after = replace(self, phase="offer" if len(cases) == left else "open", opened=opened, layout=layout)
        return Move(after, Opened({case: after.prize_in(case) for case in cases}))

    def offer(self, prize: Prize) -> Move[Self]:
        """Put an offer on the table. A human banker may replace one that is still there."""
        if not (self.phase == "decide" and self.has_human_banker):
            self.require("offer")
        if self.dealt:
            heard = replace(self, later_offers=(*self.later_offers, prize))
            return Move(
                heard._end() if self._is_last_round else heard._next_round(), OfferedLater(self.round, prize)
            )
        corrections = self.offers[-1].corrections + 1 if self.phase == "decide" else 0
        offers = (*self.offers[: self.round - 1], Offer(prize, corrections=corrections))
        return Move(replace(self, phase="decide", offers=offers), Offered(self.round, prize))

    def decide(self, deal: bool) -> Move[Self]:
        self.require("decision")
        decided = replace(self, offers=(*self.offers[:-1], Offer(self.offers[-1].prize, accepted=deal)))
        if not self._is_last_round and (self.rules.play_out or not deal):
            return Move(decided._next_round(), Decided(deal))
        may_swap = not deal and self.rules.swap and len(self.closed) == 1
        return Move(replace(decided, phase="swap") if may_swap else decided._end(), Decided(deal))

    def swap(self, swap: bool) -> Move[Self]:
        self.require("swap")
        held = self.closed[0] if swap else self.held
        return Move(replace(self, swapped=swap, held=held)._end(), Swapped(swap, held))

    def finish(self) -> Move[Self]:
        """Skip the rest of playing out."""
        self.require("finish")
        return Move(self._end(), Skipped())

    def reveal(self, said: Prize | None = None) -> Move[Self]:
        if (
            self.seeds.entered or self.finished or said is None
        ):  # Otherwise the fault is the draw, whatever the phase.
            self.require("reveal")
        after = replace(self, phase="finished", layout=layouts.deduce_last(self._look_in(self.held, said)))
        return Move(after, Revealed(self.held, after.prize_in(self.held)))

    def undo(self, case: int) -> Move[Self]:
        """Take back a case that was entered by mistake, and any offer that followed."""
        if not (self.seeds.entered and self.phase in UNDO.phases):
            self.require("undo")
        self._require_case(case)
        if not self.opened_this_round:
            raise CaseUnavailable(
                "No case has been opened in this round, and earlier rounds cannot be undone."
            )
        if case != self.opened[-1]:
            raise CaseUnavailable(
                f"Only the last case opened can be taken back, and that is case {self.opened[-1]}."
            )
        if self.undos >= MAX_UNDOS:
            raise LimitReached(f"A game takes {MAX_UNDOS} undos. Its other moves still work.")
        after = replace(
            self,
            phase="open",
            layout=layouts.forget(self.layout, case),
            opened=self.opened[:-1],
            offers=self.offers[: self.round - 1],
            undos=self.undos + 1,
        )
        return Move(after, Undone(case))

    def correct_prize(self, case: int, said: Prize) -> Move[Self]:
        """Say what an opened case really had. Offers and decisions stand."""
        self._require_correction(case)
        if case not in self.opened:
            raise CaseUnavailable(f"Case {case} has not been opened, so there is nothing to correct.")
        after = replace(self, layout=layouts.correct(self.layout, self.rules, case, said))
        return self._corrected(after, Corrected(case, after.prize_in(case)))

    def correct_held(self, case: int) -> Move[Self]:
        """Say which closed case is really the held one."""
        self._require_correction(case)
        if case in self.opened:
            raise CaseUnavailable(f"Case {case} is open, so it cannot be the one that is held.")
        return self._corrected(replace(self, held=case), Corrected(held=case))

    def _require_correction(self, case: int) -> None:
        if not (self.seeds.entered and self.phase in CORRECT.phases):
            self.require("correct")
        self._require_case(case)

    def _corrected(self, after: Self, event: Corrected) -> Move[Self]:
        if after == self:
            return Move(self, None)
        if not self.can_correct:
            raise LimitReached(f"A game takes {MAX_CORRECTED_CASES} corrections. Its other moves still work.")
        return Move(replace(after, corrected_cases=self.corrected_cases + 1), event)

    def _look_in(self, case: int, said: Prize | None) -> layouts.Layout:
        prize = self.seeds.outcome("amount", said, lambda: self.prize_in(case))
        return layouts.learn(self.layout, self.rules, case, prize)

    def _next_round(self) -> Self:
        return replace(self, phase="open", round=self.round + 1)

    def _end(self) -> Self:
        """There is no result until the held case is opened."""
        return replace(self, phase="reveal" if self.seeds.entered or self.rules.final_reveal else "finished")

    def stop(self) -> Self:
        """End it here, as closing a room does. Without a deal, the score is the held case, if known."""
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

    def knows(self, case: int) -> bool:
        """Whether the server knows what is in it, which is not to say that it may be shown."""
        return bool(self.layout) and self.layout[case - 1] != layouts.UNKNOWN

    def prize_in(self, case: int) -> Prize:
        return self.rules.prizes[self.layout[case - 1]]

    def board(self) -> list[tuple[Prize, bool]]:
        return layouts.board(self.layout, self.rules, self.opened)

    def situation(self) -> Situation:
        remaining = tuple([prize.amount for prize, in_play in self.board() if in_play])
        return Situation(self.rules.amounts, remaining, self.round, self.rules.rounds)

    def situation_with_history(self) -> Situation:
        return replace(
            self.situation(),
            offers=tuple(prize.amount for prize in self.all_offers[: self.round - 1]),
            opened=tuple(self.prize_in(case).amount for case in self.opened),
            seed=self.seeds.derive("banker"),
        )

    def situation_at_offer(self, number: int) -> Situation:
        """As it was when that round's cases were open."""
        return replace(self, round=number, opened=self.opened[: sum(self.rules.rounds[:number])]).situation()

    def situations_at_offers(self) -> list[Situation]:
        return [self.situation_at_offer(number) for number in range(1, len(self.offers) + 1)]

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
        in_phase = [move for move in MOVES.values() if self.phase in move.phases]
        return tuple(
            [move.action for move in in_phase if move.only_if is None or getattr(self, move.only_if)]
        )

    @property
    def score(self) -> Score:
        if self.dealt:
            return Score(*self.offers[-1].prize, "deal")
        return (
            Score(*self.prize_in(self.held), "no_deal")
            if self.finished and self.knows(self.held)
            else Score()
        )

    @property
    def dealt(self) -> bool:
        return bool(self.offers and self.offers[-1].accepted)

    @property
    def can_undo(self) -> bool:
        return self.seeds.entered and self.opened_this_round > 0 and self.undos < MAX_UNDOS

    @property
    def can_correct(self) -> bool:
        return self.seeds.entered and self.corrected_cases < MAX_CORRECTED_CASES

    @property
    def all_offers(self) -> tuple[Prize, ...]:
        """One a round, from both before and after a deal."""
        return (*(offer.prize for offer in self.offers), *self.later_offers)

    @property
    def opened_this_round(self) -> int:
        return len(self.opened) - sum(self.rules.rounds[: self.round - 1])

    @property
    def _is_last_round(self) -> bool:
        return self.round == len(self.rules.rounds)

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
