"""Tells skill from luck: what each decision cost, and what it shows of the player's attitude to risk."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dealordice.cases.bankers.base import Situation
from dealordice.deal.odds.break_even import break_even
from dealordice.deal.odds.opponents import opponent_at, stand_in_note
from dealordice.deal.odds.player import PlayerFields
from dealordice.deal.odds.position import RealOffer
from dealordice.deal.odds.schemas import AversionRange, Review, ReviewedDecision, SwapChoice
from dealordice.deal.odds.solver import MAX_PRIZES_IN_PLAY, is_quick, play_on_value
from dealordice.deal.odds.utility import LEAST_AVERSION, MOST_AVERSION, Utility
from dealordice.deal.rules import Game
from dealordice.money import CENTS, mean, to_units
from dealordice.solver_queue import Solve

Choice = Literal["deal", "no_deal", "silent"]
CHOICES: tuple[Choice, ...] = ("deal", "no_deal", "silent")


class _Weighed(NamedTuple):
    situation: Situation
    offer: int
    value: int | None = None
    break_even: float | None = None


@dataclass(frozen=True)
class Assessment:
    """A game's offers, weighed once for all who faced them."""

    utility: Utility
    banker: str
    note: str | None
    decisions: Sequence[dict[Choice, ReviewedDecision]]  # by round

    def review(self, choices: Iterable[Choice | None], swap: SwapChoice | None) -> Review:
        """A choice for each round from the first, or None where the player was not there."""
        decisions = [
            options[choice] for options, choice in zip(self.decisions, choices, strict=False) if choice
        ]
        costs = [decision["cost"] for decision in decisions if decision["choice"] != "silent"]
        given_up = None if None in costs else to_units(sum(round((cost or 0) * CENTS) for cost in costs))
        return {
            "risk_aversion": self.utility.risk_aversion,
            "wealth": to_units(self.utility.wealth),
            "banker": self.banker,
            "given_up": given_up,
            "risk_aversion_range": aversion_range((made["choice"], made["break_even"]) for made in decisions),
            "decisions": decisions,
            "note": self.note,
            "swap": swap,
        }


async def review_game(game: Game, player: PlayerFields, solve: Solve) -> Review:
    """Of the decisions made so far."""
    assessment = await assess(game, player, solve)
    choices: list[Choice] = ["deal" if offer.accepted else "no_deal" for offer in game.offers]
    if not (game.finished and reached_swap(game)):
        return assessment.review(choices, None)
    return assessment.review(choices, "swap" if game.swapped else "keep")


def reached_swap(game: Game) -> bool:
    refusals = sum(offer.accepted is False for offer in game.offers)
    return game.rules.swap and refusals == len(game.rules.rounds) and len(game.closed) == 1


async def assess(game: Game, player: PlayerFields, solve: Solve) -> Assessment:
    """Weighs the offers that have been answered."""
    rules, utility = game.rules, player.utility(game.rules.amounts)
    weighed, too_large, stood_in = [], [], dict[tuple[str, str], list[int]]()
    for situation, offer in zip(game.situations_at_offers(), game.offers, strict=True):
        amount = offer.prize.amount
        if offer.accepted is None:
            break
        if len(situation.remaining) > MAX_PRIZES_IN_PLAY:
            too_large.append(situation.round)
            weighed.append(_Weighed(situation, amount))
            continue
        name, later, why_stand_in = await opponent_at(rules, situation, RealOffer(situation, amount), solve)
        if why_stand_in:
            stood_in.setdefault((name, why_stand_in), []).append(situation.round)
        quick = is_quick(situation)
        value = round(await solve(play_on_value, situation, later, utility, quick=quick))
        even = await solve(break_even, situation, later, utility.wealth, amount, quick=quick)
        weighed.append(_Weighed(situation, amount, value, even))

    notes = [
        stand_in_note(rules, name, why, f" in {_rounds(numbers)}")
        for (name, why), numbers in stood_in.items()
    ]
    if too_large:
        notes.append(
            f"Over {MAX_PRIZES_IN_PLAY} prizes, too many to solve, were in play in {_rounds(too_large)}."
        )
    decisions = [{choice: _decision(offer, choice) for choice in CHOICES} for offer in weighed]
    assumed = next((name for name, _ in stood_in), rules.banker)
    return Assessment(utility, assumed, " ".join(notes) or None, decisions)


def aversion_range(decisions: Iterable[tuple[str, float | None]]) -> AversionRange:
    """From each choice and its break-even. A choice that every aversion would make sets no bound."""
    known = [(choice, even) for choice, even in decisions if even is not None]
    at_least = max(
        (even for choice, even in known if choice == "deal" and even > LEAST_AVERSION), default=None
    )
    at_most = min(
        (even for choice, even in known if choice == "no_deal" and even < MOST_AVERSION), default=None
    )
    crossed = at_least is not None and at_most is not None and at_least > at_most
    return {"at_least": at_least, "at_most": at_most, "consistent": not crossed}


def _decision(weighed: _Weighed, choice: Choice) -> ReviewedDecision:
    situation, offer, value, even = weighed
    decision: ReviewedDecision = {
        "round": situation.round,
        "remaining": [to_units(amount) for amount in situation.remaining],
        "mean": to_units(mean(situation.remaining)),
        "offer": to_units(offer),
        "choice": choice,
        "play_on_value": None,
        "best": None,
        "cost": None,
        "break_even": even,
    }
    if value is not None:
        decision["play_on_value"] = to_units(value)
        decision["best"] = "deal" if offer >= value else "no_deal"
        if choice != "silent":
            decision["cost"] = to_units(max(offer, value) - (offer if choice == "deal" else value))
    return decision


def _rounds(numbers: Sequence[int]) -> str:
    return f"round {numbers[0]}" if len(numbers) == 1 else f"rounds {', '.join(map(str, numbers))}"
