"""Who may start work on this server, and how often."""

import hmac
import math
import time

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from dealordice.errors import ApiKeyRequired, RateLimited
from dealordice.settings import Settings

_CODE_MISSES = RateLimitItemPerMinute(60, namespace="codes")


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._api_key = settings.api_key.get_secret_value().encode() if settings.api_key else None
        self._creations = RateLimitItemPerMinute(settings.creates_per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def require_key(self, header: str) -> None:
        # Headers arrive decoded as Latin-1, so this gives back the bytes that were sent.
        if self._api_key and not hmac.compare_digest(header.encode("latin-1"), self._api_key):
            raise ApiKeyRequired

    def count_creation(self, address: str, count: int = 1) -> None:
        """Counts all or none. More than the whole limit is allowed in a fresh minute, and uses it all up."""
        limit = self._creations
        if not limit.amount:
            return
        cost = min(count, limit.amount)
        # A hit is counted even when it is refused, so test first.
        if not (
            self._limiter.test(limit, address, cost=cost) and self._limiter.hit(limit, address, cost=cost)
        ):
            counts_as = f", and this counts as {cost}" if cost > 1 else ""
            raise self._refusal(limit, address, f"create {limit.amount} games or rooms a minute{counts_as}")

    def count_code_lookup(self, address: str, *, missed: bool) -> None:
        """Past the limit a right code is refused too. Otherwise a guesser could go on finding right ones."""
        if not (self._limiter.hit if missed else self._limiter.test)(_CODE_MISSES, address):
            raise self._refusal(_CODE_MISSES, address, f"try {_CODE_MISSES.amount} wrong codes a minute")

    def _refusal(self, limit: RateLimitItem, address: str, what: str) -> RateLimited:
        wait = max(1, math.ceil(self._limiter.get_window_stats(limit, address).reset_time - time.time()))
        refusal = RateLimited(f"An address may {what}. Wait {wait} s.")
        refusal.retry_after = wait
        return refusal
