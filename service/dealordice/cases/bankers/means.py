"""Bankers who work from the mean, in exact arithmetic."""

from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from dealordice.cases.bankers.base import Banker, Situation
from dealordice.errors import InvalidChoice
from dealordice.money import CENTS, mean, whole


class ClassroomBanker(Banker):
    """The board's total without its smallest prize, less the amounts opened, divided by the cases still
    closed, to a whole unit."""

    def offer(self, situation: Situation) -> int:
        pot = sum(situation.remaining) - situation.prizes[0]
        return round(Fraction(pot, len(situation.remaining) * CENTS)) * CENTS


class AverageBanker(Banker):
    """The mean of the prizes in play, to the cent."""

    def offer(self, situation: Situation) -> int:
        return mean(situation.remaining)


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise InvalidChoice("Send a number, not true or false.", "wrong_type", expected="number")
    return value


class FractionBanker(Banker):
    """The mean of the prizes in play, times a fraction that you choose for each round."""

    fractions: tuple[Annotated[float, Field(gt=0, le=2), BeforeValidator(_not_a_boolean)], ...] = Field(
        description="One for each round.", examples=[[0.3, 0.5, 0.7, 0.9]]
    )

    def offer(self, situation: Situation) -> int:
        return round(self.share(situation.round) * sum(situation.remaining) / len(situation.remaining))

    def check(self, prizes: tuple[int, ...], rounds: tuple[int, ...]) -> None:
        wanted, given = len(rounds), len(self.fractions)
        detail = f"Give {wanted} fractions, one for each round, not {given}."
        if given < wanted:
            raise InvalidChoice(detail, "too_few", minimum=wanted)
        if given > wanted:
            raise InvalidChoice(detail, "too_many", maximum=wanted)

    def share(self, round_number: int) -> Fraction:
        """The fraction as it was typed: 0.1 is a tenth, not the nearest binary number."""
        return Fraction(str(self.fractions[round_number - 1]))


class WholeUnits(Banker):
    """Another banker's offers, in a currency that has no minor unit."""

    banker: Banker

    def offer(self, situation: Situation) -> int:
        return whole(self.banker.offer(situation))
