"""Entering the dice changes nothing else about a game."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.plans import SEEDS, assert_same_results, only, seated, without
from tests.support.playing import DICE, Player
from tests.support.rooms import Host
from tests.support.seeds import repeatable_seeds

CASINO = {"table": "casino", "balance": 12}
BET = st.fixed_dictionaries(
    {"amount": st.integers(1, 2), "number": st.integers(1, 6)}
) | st.fixed_dictionaries(
    {"amount": st.integers(1, 2), "kind": st.sampled_from(["big", "small", "field", "any-triple"])}
)
ROLLS = st.lists(st.lists(BET, min_size=1, max_size=2), min_size=3, max_size=3)


def roll_twins(drawn, entered, rolls):
    for bets in rolls:
        entered.move("rolls", bets=bets, dice=drawn.move("rolls", bets=bets)["last_roll"]["dice"])
        fields = ("balance", "last_roll", "phase", "message")
        assert only(entered.game, *fields) == only(drawn.game, *fields)


@settings(max_examples=10)
@given(rolls=ROLLS, seed=SEEDS)
def test_entered_dice_in_a_lone_game(http, rolls, seed):
    roll_twins(Player(http, DICE, **CASINO, seed=seed), Player(http, DICE, **CASINO, draws="entered"), rolls)


@settings(max_examples=5)
@given(rolls=st.tuples(ROLLS, ROLLS))
def test_entered_dice_apart(http, rolls):
    with repeatable_seeds():
        drawn, entered = (Host(http, DICE, **CASINO, mode="apart", draws=d) for d in ("server", "entered"))
        for seat, twin, own in zip(seated(drawn, 2), seated(entered, 2), rolls, strict=True):
            roll_twins(seat.start_game(), twin.start_game(), own)
    drawn.move("close")
    entered.move("close")
    assert_same_results(entered, drawn, entered=True)


@settings(max_examples=5)
@given(rolls=st.tuples(ROLLS, ROLLS), seed=SEEDS)
def test_entered_dice_from_one_cage(http, rolls, seed):
    drawn = Host(http, DICE, **CASINO, roll_limit=3, seed=seed)
    entered = Host(http, DICE, **CASINO, roll_limit=3, draws="entered")
    twins = list(zip(seated(drawn, 2), seated(entered, 2), strict=True))
    for prompt, all_bets in enumerate(zip(*rolls, strict=True), 1):
        for pair, bets in zip(twins, all_bets, strict=True):
            for seat in pair:
                seat.answer("bets", bets=bets)
        entered.move("no-more-bets", prompt=prompt)
        entered.settle(dice=drawn.settle()["last_roll"]["dice"])
        fields = ("last_roll", "phase", "prompt", "message", "answers_digest")
        assert only(entered.room, *fields) == only(drawn.room, *fields)
        for seat, twin in twins:
            assert without(twin.read(), "version") == without(seat.read(), "version")
    assert_same_results(entered, drawn, entered=True)
