import sys

import pytest

from tests.support.examples import output_of
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow


def collected(*arguments):
    output = output_of(sys.executable, "-m", "pytest", "--collect-only", "--quiet", *arguments, cwd=ROOT)
    return {line for line in output.splitlines() if "::" in line}


def test_each_test_is_in_one_tier_and_a_named_one_runs_in_any():
    quick, slow, both = (collected("tests/web", *flag) for flag in ([], ["--slow"], ["--all"]))
    assert (quick | slow, quick & slow) == (both, set())
    layout = "tests/web/test_presentation.py::test_the_ways_in[newest]"
    assert layout in slow
    assert "tests/web/test_old_browsers.py::test_the_oldest_supported_phone_joins_a_room_and_bets" in quick
    assert collected(layout) == {layout}
