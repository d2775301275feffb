"""Deal or No Deal and Chuck-a-Luck as a JSON REST service.

The names here are the public Python interface, for writing bankers and for testing strategies.
"""

from dealordice.cases.bankers.base import Banker, Situation
from dealordice.deal.offline.comparison import compare
from dealordice.deal.offline.strategies import best_play, deal_at

__all__ = ["Banker", "Situation", "best_play", "compare", "deal_at"]
