"""Money is an integer number of cents inside, and a number of units at the edges."""

from collections.abc import Sequence

CENTS = 100
MAX_UNITS = 1_000_000_000  # a balance or a stake
MAX_PRIZE = 100_000_000_000  # To the cent this has 13 digits, and a JSON number keeps 15.

_SYMBOLS = {"USD": "$", "GBP": "£", "EUR": "€", "JPY": "¥", "INR": "₹"}


def to_units(cents: int) -> float:
    """The number that JSON shows: 230157 or 0.01, never 230157.0."""
    return cents / CENTS if cents % CENTS else cents // CENTS


def share(cents: int, ways: int) -> int:
    """To the cent, with a half going to the even one."""
    each, rest = divmod(cents, ways)
    return each + (2 * rest + each % 2 > ways)


def mean(amounts: Sequence[int]) -> int:
    return share(sum(amounts), len(amounts))


def whole(cents: int) -> int:
    """To a whole unit, with a half going to the even one."""
    return share(cents, CENTS) * CENTS


def format_money(cents: int, currency: str = "USD") -> str:
    """The amount as a sentence writes it: $1,000, £0.50 or CHF 20."""
    units, rest = divmod(abs(cents), CENTS)
    sign = "-" if cents < 0 else ""
    symbol = _SYMBOLS.get(currency) or f"{currency} "
    return f"{sign}{symbol}{units:,}.{rest:02}" if rest else f"{sign}{symbol}{units:,}"
