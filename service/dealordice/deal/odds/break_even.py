"""The risk aversion at which an offer is just as good as playing on."""

from collections.abc import Callable

from dealordice.deal.bankers.base import Situation
from dealordice.deal.odds.solver import GameTree, LaterOffers
from dealordice.deal.odds.utility import LEAST_AVERSION, MOST_AVERSION, Utility

_BRACKET = 0.005  # Rounding to two decimals adds at most as much again.
_NOISE = 1e-12  # of the top prize
_FIRST_GUESS = 2.0  # Most real decisions turn near here, and the ends say little about where.


def break_even(situation: Situation, later: LaterOffers, wealth: int, offer: int) -> float | None:
    """To within 0.01, and held to the range of aversions. None where every aversion ties."""
    tree, noise = GameTree(situation, later), _NOISE * max(1, situation.remaining[-1])

    def gain(aversion: float) -> float:
        """Of playing on, which falls as aversion rises. A tie counts for the deal."""
        return tree.solve(Utility(aversion, wealth)).play_on_value() - offer - noise

    guess = _FIRST_GUESS, gain(_FIRST_GUESS)
    end = MOST_AVERSION if guess[1] > 0 else LEAST_AVERSION
    far = end, gain(end)
    if (far[1] > 0) != (guess[1] > 0):
        return round(_root(gain, guess, far), 2) + 0.0  # Adding 0 turns -0.0 into 0.0.
    ties = end == LEAST_AVERSION and far[1] > -2 * noise and gain(MOST_AVERSION) > -2 * noise
    return None if ties else end


def _root(function: Callable[[float], float], one: tuple[float, float], other: tuple[float, float]) -> float:
    """Chandrupatla's method (1997): inverse quadratic interpolation where that is safe, and else bisection.

    Each step solves a whole game, so it matters that there are few.
    """
    (a, fa), (b, fb), step = one, other, 0.25
    while abs(b - a) > _BRACKET:
        least = 0.9 * _BRACKET / abs(b - a)
        x = a + min(max(step, least), 1 - min(least, 0.5)) * (b - a)
        fx = function(x)
        if (fx > 0) == (fa > 0):
            c, fc = a, fa
        else:
            c, fc, b, fb = b, fb, a, fa
        a, fa = x, fx
        place, height = (a - b) / (c - b), (fa - fb) / (fc - fb)
        if height**2 < place and (1 - height) ** 2 < 1 - place:
            step = fa / (fb - fa) * fc / (fb - fc) + (c - a) / (b - a) * fa / (fc - fa) * fb / (fc - fb)
        else:
            step = 0.5
    return a + (b - a) * fa / (fa - fb)
