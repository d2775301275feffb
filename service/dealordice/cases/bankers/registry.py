"""Finds bankers by name: the built-in ones, then those of installed packages."""

import functools
import inspect
import json
import logging
from importlib.metadata import entry_points

from dealordice.cases.bankers.base import Banker
from dealordice.cases.bankers.means import AverageBanker, ClassroomBanker, FractionBanker, WholeUnits
from dealordice.cases.bankers.television import UkTvBanker, UsTvBanker
from dealordice.cases.terms import HUMAN, Terms

ENTRY_POINT_GROUP = "dealordice.bankers"

BUILT_IN: dict[str, type[Banker]] = {
    "classroom": ClassroomBanker,
    "average": AverageBanker,
    "fraction": FractionBanker,
    "us-tv": UsTvBanker,
    "uk-tv": UkTvBanker,
}

logger = logging.getLogger(__name__)


@functools.cache
def strategies() -> dict[str, type[Banker]]:
    """Every banker but the human one. A broken plug-in is logged and left out."""
    found = dict(BUILT_IN)
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        name = entry.name.strip().lower()
        try:
            if name in found or name == HUMAN:
                raise ValueError("another banker has that name")
            found[name] = _checked(entry.load())
        except (Exception, SystemExit) as error:
            logger.warning("The banker %r (%s) is left out: %r", entry.name, entry.value, error)
    return found


def _checked(loaded: object) -> type[Banker]:
    if not (isinstance(loaded, type) and issubclass(loaded, Banker)) or inspect.isabstract(loaded):
        raise TypeError("it is not a subclass of dealordice.Banker with an offer method")
    loaded.model_json_schema()  # Listing the bankers needs this to work.
    return loaded


def strategies_for(terms: type[Terms]) -> dict[str, type[Banker]]:
    """With those that are the game's own."""
    return {**strategies(), **terms.own_bankers}


def is_built_in(terms: Terms) -> bool:
    return terms.banker in BUILT_IN or terms.banker in terms.own_bankers


def configure(terms: Terms) -> Banker:
    """The strategy that a game's terms name, with its options."""
    return strategies_for(type(terms))[terms.banker].model_validate_json(json.dumps(terms.banker_options))


def create_banker(terms: Terms) -> Banker:
    """Whoever makes a game's offers. A plug-in's stand as it gives them."""
    return rounded(configure(terms), terms) if is_built_in(terms) else configure(terms)


def rounded(banker: Banker, terms: Terms) -> Banker:
    return WholeUnits(banker=banker) if terms.whole_offers else banker
