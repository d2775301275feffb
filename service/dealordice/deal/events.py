"""What each move reports. These hold public facts only."""

from typing import NamedTuple

from dealordice.cases.prizes import Prize


class Picked(NamedTuple):
    case: int
    client_seed: str


class Opened(NamedTuple):
    prizes: dict[int, Prize]  # by case, in the order of opening


class Offered(NamedTuple):
    round: int
    prize: Prize


class Decided(NamedTuple):
    deal: bool


class Swapped(NamedTuple):
    swap: bool
    held: int


class OfferedLater(NamedTuple):
    """What the banker would have offered, after a deal."""

    round: int
    prize: Prize


class Skipped(NamedTuple):
    """The rest of playing out."""


class Revealed(NamedTuple):
    case: int
    prize: Prize


class Undone(NamedTuple):
    case: int


Event = Picked | Opened | Offered | Decided | Swapped | OfferedLater | Skipped | Revealed | Undone
