"""A node of the last release, started before the migration, beside today's on one database."""

import json

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.rooms.verify import verify
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, refusal
from tests.support.releases import NoHistoryError, Release
from tests.support.rooms import Host, Seat, demo_room, ok

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def before_the_clock(tmp_path_factory):
    try:
        return Release("2131078", tmp_path_factory.mktemp("release"))
    except NoHistoryError as error:
        pytest.skip(str(error))


@pytest.fixture
def old(before_the_clock, database_url, tmp_path):
    with before_the_clock.server(tmp_path, database_url=database_url, creates_per_minute=0).start() as server:
        yield server.http


@pytest.fixture
def upgrade(old, clock, start_app, database_url):
    """Starts today's node, which migrates the database."""
    return lambda: start_app(database_url)


def through(http, host):
    return Host.resume(http, host.path, host.token, host.banker_token)


def series(host):
    return [(row["name"], row["score"], row["played"]) for row in host.read("series")["items"]]


def podium(host):
    return [(place["score"], place["names"]) for place in host.read("podium")["items"]]


def test_its_rooms_open_with_who_took_part_a_podium_and_a_series(old, upgrade):
    cases = demo_room(old, banker="human")  # The held case has 100,000.
    dealer, refuser, _ = (cases.join(name) for name in ("Dealer", "Refuser", "Absent"))
    cases.move("offer", token=cases.banker_token, amount=40)
    dealer.answer("decision", deal=True)
    refuser.answer("decision", deal=False)
    cases.settle()

    dice = Host(old, DICE, seed="demo")
    winner, loser, sitter, late = (dice.join(name) for name in ("Winner", "Loser", "Sat out", "Unsettled"))
    winner.bet(5, 4)
    loser.bet(10, 6)
    sitter.answer("bets", bets=[])
    dice.settle(client_seed="alice")  # 1, 4, 2
    late.bet(1, 1)

    apart = Host(old, DICE, mode="apart")
    mover, starter = (apart.join(name).start_game() for name in ("Mover", "Starter"))
    balance = mover.move("bets", amount=1, number=1)["balance"]
    for host in (cases, dice, apart):
        host.move("close")
    starter.move("bets", amount=1, number=1)  # too late
    old_rematch = dice.rematch()

    new = upgrade()
    for host, scores, absent in (
        (cases, {"Refuser": 100_000, "Dealer": 40}, ["Absent"]),
        (dice, {"Winner": 15, "Loser": 0}, ["Sat out", "Unsettled"]),
        (apart, {"Mover": balance}, ["Starter"]),
    ):
        host = through(new, host)
        took_part = dict.fromkeys(scores, True) | dict.fromkeys(absent, False)
        assert dict(host.standings("name", "took_part")) == took_part
        assert podium(host) == [(score, [name]) for name, score in scores.items()]
        assert series(host) == [(*each, 1) for each in scores.items()] + [(name, None, 0) for name in absent]
        verify(ROOM_KINDS, host.read("transcript"))
    assert through(new, old_rematch).read("series")["rooms"] == 0
    assert series(through(new, cases).rematch()) == series(through(new, cases))


def test_it_refuses_rooms_that_use_the_clock_or_chips_and_serves_the_rest(old, upgrade, clock, database_url):
    uses = [
        ("countdown", {"prompt": 1, "seconds": 30, "settle": True}),
        ("autopilot", {"on": True}),
        ("deadline", {"at": clock.after(60)}),
        ("chips", {"seats": [{"number": 1, "amount": 5}]}),
    ]
    plain, *hosts = (Host(old, DICE, seed="demo") for _ in range(len(uses) + 1))
    red, *seats = (host.join("Red") for host in (plain, *hosts))
    new = upgrade()

    for host, seat, (action, fields) in zip(hosts, seats, uses, strict=True):
        host.move(action, via=new, **fields)
        before = through(new, host).read("transcript"), sql(database_url, "SELECT * FROM rooms ORDER BY id")
        for answer in (
            host.get(),
            host.try_join("Blue"),
            seat.send("bets", bets=[]),
            host.send("settle", prompt=1),
            host.send("countdown", prompt=1),
            host.send("close"),
            host.send("rematch"),
            host.delete("/seats/1"),
            host.delete(),
        ):
            assert refusal(answer) == (503, "unavailable"), (action, answer.request)
        after = through(new, host).read("transcript"), sql(database_url, "SELECT * FROM rooms ORDER BY id")
        assert after == before
    assert through(new, hosts[0]).at(clock, clock.after(30))["rolls"] == 1
    assert hosts[0].get().status_code == 503  # The clock's settle is in its log for good.
    assert old.get(Host(new, DEAL, mode="apart", ends_at=clock.after(60)).path).status_code == 503

    plain.move("countdown", prompt=1, seconds=30, via=new)  # It only announces.
    plain.move("autopilot", on=False, via=new)
    plain.move("deadline", via=new)
    red.bet(5, 4)
    plain.settle(client_seed="alice")  # 1, 4, 2
    plain.move("close", via=new)
    assert plain.standings("score") == [(15,)]
    assert podium(through(new, plain)) == [(15, ["Red"])]


def test_either_node_answers_the_retry_of_a_move_that_the_other_made(old, upgrade):
    new = upgrade()
    for first, second in ((old, new), (new, old)):
        host, key = Host(old, DICE), {"Idempotency-Key": "roll"}
        host.join("Red").bet(1, 1)
        made = host.move("settle", prompt=1, headers=key, via=first)
        again = host.move("settle", prompt=1, headers=key, via=second)
        assert (again["version"], again["last_roll"]) == (made["version"], made["last_roll"])


def test_it_plays_in_a_series_but_its_own_rematch_starts_afresh(old, upgrade):
    new = upgrade()
    first = Host(new, DICE, seed="demo")
    red = first.join("Red")
    red.bet(5, 4)
    first.settle(client_seed="alice")  # 1, 4, 2
    first.move("close")

    second = through(old, first.rematch())
    Seat(second, 1, red.token).bet(1, 1)
    second.settle()
    second.join("Blue")
    score = next(row["score"] for row in second.move("close")["leaders"] if row["name"] == "Red")
    assert series(through(new, second)) == [("Red", 15 + score, 2), ("Blue", None, 0)]

    third = through(new, second.rematch())
    assert (third.read("series")["rooms"], series(third)) == (0, [("Red", None, 0), ("Blue", None, 0)])
    assert ok(second.send("rematch", via=new))["id"] == third.room["id"]


def test_its_verify_passes_todays_rooms_that_use_nothing_new(before_the_clock, http):
    cases, dice, apart = demo_room(http), Host(http, DICE), Host(http, DEAL, mode="apart")
    cases.move("offer")
    cases.join("Red").answer("decision", deal=True)
    cases.settle()
    dice.join("Red").bet(1, 1)
    dice.settle()
    apart.join("Red").start_game().finish()
    for host in (cases, dice, apart):
        host.join("Absent")
        host.move("close")
        typed = json.dumps(host.read("transcript"))
        assert before_the_clock.python("-m", "dealordice", "verify", "-", typed=typed).startswith("Verified")
