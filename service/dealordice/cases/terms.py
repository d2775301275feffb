"""The terms on which cases are played: the prizes, the rounds, and who makes the offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from dealordice.cases.bankers.base import Banker
from dealordice.cases.prizes import Prize

HUMAN = "human"


@dataclass(frozen=True, slots=True)
class Terms:
    """A game's rules extend these with whatever is its own."""

    own_bankers: ClassVar[Mapping[str, type[Banker]]] = {}
    """Built-in bankers that only this game has."""

    prizes: tuple[Prize, ...]  # ascending
    rounds: tuple[int, ...]  # the cases opened before each offer
    banker: str = "average"
    banker_options: dict[str, Any] = field(default_factory=dict, hash=False)
    currency: str = "USD"
    whole_offers: bool = False

    @property
    def amounts(self) -> tuple[int, ...]:
        return tuple([prize.amount for prize in self.prizes])
