import itertools
import json
import statistics

import pytest

from tests.support.commands import call, complaint
from tests.support.playing import DEMO_CASES
from tests.support.processes import run_command


def run(*arguments):
    result = call("simulate", "--seed", "test", *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def report(*arguments):
    return json.loads(run("--json", *arguments))


FIRST_CLASSROOM_OFFERS = [
    round((1_886_600 - sum(opened)) / 7) for opened in itertools.combinations(DEMO_CASES, 3)
]


@pytest.mark.parametrize(
    ("arguments", "exact", "ending"),
    [
        (["--format", "us"], 131_477.54, "no_deal"),
        (["deal", "--deal-at", "0"], statistics.mean(FIRST_CLASSROOM_OFFERS), "deal_in_round_1"),
        (["--format", "one-round", "--deal-at", "100%"], 3_418_416 / 25, "deal_in_round_1"),
        (
            [
                "--prizes",
                "$1,000 0 20 60",
                "--banker",
                "fraction",
                "--banker-options",
                '{"fractions": [0.5, 0.9]}',
                "--deal-at",
                ".8",
            ],
            0.9 * 270,
            "deal_in_round_2",
        ),
        (["dice", "--balance", "100"], 100 - 20 * 17 / 216, "quit"),
        (
            ["--table", "casino", "--bet", "Field", "--balance", "$1,000", "--stake", "5"],
            1000 - 100 * 34 / 216,
            "quit",
        ),
    ],
)
def test_the_exact_mean_is_inside_the_interval(arguments, exact, ending):
    result = report(*arguments)
    low, high = result["interval_95"]
    assert low <= exact <= high
    assert high - low < exact / 10
    assert result["endings"][ending] == sum(bar["games"] for bar in result["histogram"]) == 20_000


def test_the_chance_of_a_target_is_the_gamblers_ruin():
    ratio = 111 / 105  # a loss to a win, on big
    result = report("--table", "casino", "--bet", "big", "--balance", "3", "--target", "6")
    assert result["endings"]["target"] / 20_000 == pytest.approx((1 - ratio**3) / (1 - ratio**6), abs=0.01)


def test_a_host_sees_percentiles_and_the_cost_of_an_evening():
    result = report("--prizes", "0,0,10", "--players", "2")
    assert [result["percentiles"][level] for level in ("50", "75")] == [0, 10]
    # Two games cost 0, 10 or 20, in the ratio 4 to 4 to 1.
    assert list(result["evening"]["percentiles"].values()) == [0, 0, 10, 10, 20, 20]
    text = run("--prizes", "0,0,10", "--players", "2")
    assert text == run("--prizes", "0,0,10", "--players", "2")
    for heading in (
        "Mean payout $3.",
        "An evening of 2 games costs $6.",
        "$10 to under $11",
        "no deal  100.0%",
    ):
        assert heading in text


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--banker", "human"], "cannot be simulated"),
        (["--prizes", "1,000,5,10"], '"1,000,5,10" is not clear'),
        (["--prizes", "1.000 5 10"], "thousands or decimals"),
        (["--deal-at", "80"], "0.8 or 80%"),
        (["--format", "us", "--stake", "2"], "one at a time"),
        (["--bet", "big"], "takes only"),
        (["--target", "5"], "more than the starting balance"),
        (["--rounds", "9"], "at most 8"),
        (["--board", "missing.json"], "could not be read"),
    ],
)
def test_a_bad_option_is_named(arguments, says):
    assert says in complaint("simulate", *arguments)


@pytest.mark.slow
def test_plug_ins_can_be_simulated(plugins):
    arguments = ("simulate", "--prizes", "7 7 7", "--deal-at", "1", "--games", "10", "--json", "--banker")
    assert json.loads(run_command(*arguments, "stingy", PYTHONPATH=plugins).stdout)["mean"] == 17
    failed = run_command(*arguments, "raising", PYTHONPATH=plugins)
    assert (failed.returncode, "the vault is empty" in failed.stderr.splitlines()[-1]) == (1, True)
