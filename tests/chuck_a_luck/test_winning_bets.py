import itertools
from collections import Counter

import pytest

from dealordice.catalogue import KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.engine.verify import verify
from tests.support.playing import DICE, Player
from tests.support.rooms import Host


def winners(view):
    return [(bet["kind"], bet["number"], bet["pays"]) for bet in view["last_roll"]["winning_bets"]]


def numbers(triple_pays):
    """Of the 216 rolls, a number shows once in 3 * 5 * 5, twice in 3 * 5, and three times in one."""
    ways = {1: 75, 2: 15, triple_pays: 1}
    return {("number", face, pays): count for face in range(1, 7) for pays, count in ways.items()}


# Half of the rolls total 11 or more, and three of those are triples. 35 total up to 7, and 56 from 13.
SIDE_BETS = {
    ("any-triple", None, 30): 6,
    ("big", None, 1): 108 - 3,
    ("small", None, 1): 108 - 3,
    ("field", None, 1): 35 + 56,
}


@pytest.mark.parametrize(("table", "ways"), [("classic", numbers(3)), ("casino", numbers(10) | SIDE_BETS)])
def test_each_bet_wins_on_as_many_rolls_as_counting_gives(http, table, ways):
    player, found = Player(http, DICE, table=table, draws="entered", balance=1000), Counter()
    for dice in itertools.product(range(1, 7), repeat=3):
        paid = winners(player.move("bets", amount=1, number=1, dice=dice))
        assert [number for _, number, _ in paid if number] == sorted(set(dice))
        found.update(paid)
    assert found == ways


def test_a_room_and_a_seat_each_show_the_winners_of_their_own_last_roll(http):
    host = Host(http, DICE, table="casino", draws="entered")
    seat = host.join("Red")
    seat.bet(1, 1)
    for prompt, dice in enumerate(([6, 6, 6], [5, 2, 2]), 1):
        host.move("no-more-bets", prompt=prompt)
        host.settle(dice=dice)
    assert winners(seat.read()) == [("number", 6, 10), ("any-triple", None, 30), ("field", None, 1)]
    assert winners(host.room) == [("number", 2, 2), ("number", 5, 1), ("small", None, 1)]
    assert not any("winning_bets" in event for event in host.read("transcript")["events"])


def test_verify_checks_the_winners_that_a_transcript_shows(http):
    player = Player(http, DICE)
    player.move("bets", amount=1, number=1)
    player.move("quit")
    transcript = player.read("transcript")
    assert "winning_bets" not in transcript["events"][0]
    transcript["game"]["last_roll"]["winning_bets"][0]["pays"] = 99
    with pytest.raises(Mismatch, match=r"winning_bets\[0\].pays is 99"):
        verify(KINDS, transcript)
