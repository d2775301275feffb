"""A game that can shrink still gives every keyed retry its first answer."""

from random import Random

import pytest

from tests.support.plans import PRIZES, Plan, next_move, seated, table_for, without
from tests.support.playing import DICE
from tests.support.rooms import Host

pytestmark = pytest.mark.usefixtures("installed_bankers")


class Keyed:
    """Makes each move with a key of its own, and remembers the answer."""

    def __init__(self, table):
        self.table, self.answered = table, []

    def move(self, action, **fields):
        fields["headers"] = {"Idempotency-Key": str(len(self.answered))}
        view = self.table.move(action, **fields)
        self.answered.append((action, fields, view))
        return view

    def retry(self, moves):
        before = self.table.read()
        for action, fields, first in moves:
            again = self.table.send(action, **fields)
            assert (again.json(), again.headers["Idempotent-Replayed"]) == (first, "true")
        assert self.table.read() == before

    def actions(self):
        return {action for action, _, _ in self.answered}


@pytest.mark.parametrize("where", ["alone", "apart", "together"])
@pytest.mark.parametrize(
    ("draws", "banker", "deals_in", "skips_at"),
    [
        ("entered", "human", None, None),
        ("entered", "remembering", 1, None),
        ("entered", "average", 2, 4),
        ("server", "human", 1, 4),
    ],
)
def test_at_the_cases(http_on_each_database, where, draws, banker, deals_in, skips_at):
    chance, entered = Random(f"{where} {banker}"), draws == "entered"
    rules = {"prizes": PRIZES, "rounds": [2, 1, 1], "swap": True, "play_out": True}
    table = table_for(http_on_each_database, where, **rules, draws=draws, banker=banker)
    plan, keyed = Plan(chance.sample(range(1, 7), 6), deals_in, True, skips_at), Keyed(table)
    if isinstance(table, Host):
        seated(table, 1)
    view, last_case, slipped = table.read(), None, set()
    while view["actions"]:
        # Each position is taken back once, and the case has another prize when it is opened again.
        position = (view["round"], view["phase"], view["left_to_open"])
        if "undo" in view["actions"] and position not in slipped and last_case:
            slipped.add(position)
            view, last_case = keyed.move("undo", case=last_case), None
            keyed.retry(keyed.answered[-3:])
            continue
        prize = chance.choice(
            [without(prize, "in_play", "stock") for prize in view["prizes"] if prize["in_play"]]
        )
        action, fields = next_move(table, view, plan, dict.fromkeys(plan.order, prize) if entered else None)
        view, last_case = keyed.move(action, **fields), fields["case"] if action == "open" else last_case
    assert ({"undo", "reveal"} <= keyed.actions()) == entered
    assert ("finish" in keyed.actions()) == bool(skips_at and where != "together")
    keyed.retry(keyed.answered)


@pytest.mark.parametrize("where", ["alone", "apart"])
def test_at_ones_own_dice(http_on_each_database, where):
    keyed = Keyed(table_for(http_on_each_database, where, DICE, draws="entered"))
    for dice in ([1, 1, 1], [2, 3, 4], [1, 5, 6]):
        keyed.move("bets", amount=1, number=1, dice=dice)
        keyed.move("rolls", bets=[{"amount": 1, "number": 5}], dice=dice)
    keyed.move("quit")
    keyed.retry(keyed.answered)


def test_at_a_shared_cage(http_on_each_database):
    host = Host(http_on_each_database, DICE, draws="entered")
    keyed, [seat] = Keyed(host), seated(host, 1)
    for prompt, dice in enumerate(([1, 1, 1], [2, 3, 4], [1, 5, 6]), 1):
        seat.bet(prompt, 1)
        keyed.move("countdown", prompt=prompt, seconds=300)
        keyed.move("no-more-bets", prompt=prompt)
        keyed.retry(keyed.answered)  # Chips are refused just now, but not their retries.
        keyed.move("settle", prompt=prompt, dice=dice)
        keyed.move("chips", seats=[{"number": 1, "amount": -prompt}])
    keyed.move("close")
    keyed.retry(keyed.answered)
