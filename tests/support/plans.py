"""Plays one plan at several tables, so that twins can be compared."""

from typing import NamedTuple

from hypothesis import strategies as st

from dealordice import Banker
from dealordice.catalogue import ROOM_KINDS
from dealordice.rooms.verify import verify as verify_room
from tests.support.playing import DEAL, Player
from tests.support.rooms import Host, bearer

# Few enough that most boards repeat an amount, with the same label, another or none.
PRIZES = [
    {"amount": amount, "label": label}
    for amount, label in [(0, None), (0.5, None), (20, None), (20, "Cake"), (20, "Wine"), (900, "A bike")]
]
SCHEDULES = st.lists(st.integers(1, 2), min_size=2, max_size=3)
STANDINGS = ("number", "rank", "score", "label", "outcome", "took_part")
SEEDS = st.integers(0, 999).map(str)


class Remembering(Banker):
    """Its offer changes with any earlier offer, and with the order of the opened amounts."""

    remembers = True

    def offer(self, situation):
        return 1 + sum(place * cents for place, cents in enumerate(situation.offers + situation.opened, 1))


class Plan(NamedTuple):
    order: list[int]
    """The case to hold, and then those to open."""
    deals_in: int | None = None
    swap: bool = False
    skips_at: int | None = None
    """After a deal, it skips the rest once this many cases are open."""


@st.composite
def boards(draw, bankers=("average", "uk-tv", "human", "remembering"), schedules=SCHEDULES):
    rounds = draw(schedules)
    size = sum(rounds) + draw(st.sampled_from([2, 2, 3]))
    return {
        "prizes": draw(st.lists(st.sampled_from(PRIZES), min_size=size, max_size=size)),
        "rounds": rounds,
        "swap": draw(st.sampled_from([True, True, False])),
        "banker": draw(st.sampled_from(bankers)),
    }


def plans(board):
    size = len(board["prizes"])
    return st.builds(
        Plan,
        order=st.permutations(range(1, size + 1)),
        deals_in=st.sampled_from([*range(1, len(board["rounds"]) + 1), None]),
        swap=st.booleans(),
        skips_at=st.none() | st.integers(0, size),
    )


def opened(view):
    return [case["number"] for case in view["cases"] if case["state"] == "opened"]


def contents(finished):
    """What a person would enter for each case of a game that the server drew."""
    return {case["number"]: only(case, "amount", "label") for case in finished["cases"]}


def only(view, *names):
    return {name: view[name] for name in names}


def without(view, *names):
    return {name: value for name, value in view.items() if name not in names}


def next_move(table, view, plan, boxes=None):
    """The action and its fields, for a `Player` or a `Host`. `boxes` has what to enter, if anything."""
    if "finish" in view["actions"] and len(opened(view)) == plan.skips_at:
        return "finish", {}
    match action := view["actions"][0]:
        case "pick":
            return action, {"case": plan.order[0]}
        case "open":
            case = plan.order[1 + len(opened(view))]
            return action, {"case": case, **(boxes[case] if boxes else {})}
        case "offer" if table.banker_token:
            return action, {"token": table.banker_token, "amount": 7 * view["round"], "label": "A bun"}
        case "decision":
            return action, {"deal": view["round"] == plan.deals_in}
        case "swap":
            return action, {"swap": plan.swap}
        case "reveal":
            return action, boxes[view["held_case"]]
        case "settle":
            return action, {"prompt": view["prompt"]["number"]}
    return action, {}


def play(table, plan, boxes=None, *, seats=(), before_each=lambda view: None):
    """To the end. On a shared board, `seats` pairs each seat with its own plan."""
    view = table.read()
    while view["actions"]:
        before_each(view)
        action, fields = next_move(table, view, plan, boxes)
        for seat, own in seats if action == "settle" else ():
            _answer(seat, view, own)
        view = table.move(action, **fields)
    return view


def _answer(seat, view, plan):
    if view["phase"] == "swap":
        if plan.deals_in is None:
            seat.answer("swap", swap=plan.swap)
    elif plan.deals_in is None or view["round"] <= plan.deals_in:
        seat.answer("decision", deal=view["round"] == plan.deals_in)


def seated(host, count):
    """The host adds them, as a locked room needs."""
    return [host.join(f"Table {number}", headers=bearer(host.token)) for number in range(1, count + 1)]


def table_for(http, where, root=DEAL, **rules):
    """Whoever makes the moves: `alone`, as a seat `apart`, or as the host of a room that plays `together`."""
    if where == "alone":
        return Player(http, root, **rules)
    host = Host(http, root, mode=where, **rules)
    return host if where == "together" else seated(host, 1)[0].start_game()


def assert_same_results(host, twin, *parts, entered=False):
    assert host.standings(*STANDINGS) == twin.standings(*STANDINGS)
    for part in ("podium", "series", *parts):
        assert host.read(part) == twin.read(part), part
    verify_room(ROOM_KINDS, host.read("transcript"), entered=entered)
