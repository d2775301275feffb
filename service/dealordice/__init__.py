"""Deal or No Deal and Chuck-a-Luck as a JSON REST service.

The two names here are the public Python interface: all that a banker plug-in needs.
"""

from dealordice.deal.bankers.base import Banker, Situation

__all__ = ["Banker", "Situation"]
