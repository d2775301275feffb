"""Nothing that a room shows depends on its closed cases."""

from dealordice.deal.formats import choose_board
from dealordice.deal.rules import Game
from dealordice.fairness import Seeds
from tests.support.playing import DEAL, DEMO_CASES
from tests.support.rooms import Host
from tests.support.together_machine import PUBLIC
from tests.support.twin_rooms import shown


def test_rooms_that_differ_only_in_closed_cases_look_the_same(http):
    rules = choose_board(None, None)

    def first_three(seed):
        return Game(rules, Seeds.create(seed)).pick(7, "alice").state.layout[:3]

    def all_that_shows(seed):
        host = Host(http, DEAL, seed=seed)
        dealer, other = host.join("A"), host.join("B")
        seen = [host.send("pick", case=7, client_seed="alice"), host.send("open", cases=[1, 2, 3])]
        seen += [host.send("offer"), dealer.send("decision", prompt=1, deal=True)]
        seen += [host.get(part) for part in PUBLIC]
        seen += [host.send("settle", prompt=1), dealer.get(), other.get()]
        seen += [host.send("open", case=case) for case in (1, 7, 11)]
        seen += [host.get(part) for part in PUBLIC]
        cases = [case["amount"] for case in host.move("close")["cases"]]
        return [shown(answer, ["commitment"]) for answer in seen], cases

    demo = first_three("demo")
    twin = next(seed for seed in map(str, range(100_000)) if first_three(seed) == demo)
    (one, its_cases), (another, other_cases) = all_that_shows("demo"), all_that_shows(twin)
    assert its_cases == DEMO_CASES != other_cases
    assert one == another
