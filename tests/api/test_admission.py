import pytest

from dealordice.api.admission import Admission
from dealordice.api.dependencies import Quota
from dealordice.errors import RateLimited
from dealordice.settings import Settings


def quota_of(creates_per_minute):
    return Quota(Admission(Settings.model_construct(creates_per_minute=creates_per_minute)), "192.0.2.1")


def test_several_creations_are_counted_all_or_none():
    quota = quota_of(10)
    quota.spend(7)
    with pytest.raises(RateLimited, match="10 games or rooms a minute, and this counts as 4"):
        quota.spend(4)
    quota.spend(3)
    with pytest.raises(RateLimited, match=r"10 games or rooms a minute\. Wait"):
        quota.spend()


def test_more_than_the_whole_limit_needs_a_fresh_minute_and_uses_it_up():
    fresh, begun = quota_of(10), quota_of(10)
    fresh.spend(100)
    with pytest.raises(RateLimited):
        fresh.spend()
    begun.spend()
    with pytest.raises(RateLimited):
        begun.spend(100)
