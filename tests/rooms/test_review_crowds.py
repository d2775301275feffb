"""Many reviews at once, from one address or several."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from dealordice.deal.odds.solver import GameTree
from tests.deal.test_review import played
from tests.rooms.test_review import ask_own_review
from tests.support.playing import DEAL, demo_deal, refusal
from tests.support.processes import eventually
from tests.support.rooms import Host, ok
from tests.support.sockets import raw_get, read_until


@pytest.fixture
def solved(monkeypatch):
    """How often each set of prizes has been solved in this process."""
    counts, build = Counter(), GameTree.__init__

    def counting(tree, situation, later):
        counts[situation.remaining] += 1
        build(tree, situation, later)

    monkeypatch.setattr(GameTree, "__init__", counting)
    return counts


def as_host(host):
    return f"Authorization: Bearer {host.token}\r\n"


def slow_homework(http):
    """Each game takes the largest solution that there is."""
    host = Host(http, DEAL, mode="apart", format="us")
    players = [played(host.join(name).start_game(), deal_in_round=1) for name in "ABCDEFGH"]
    host.move("close")
    return host, players


@pytest.mark.slow
def test_thirty_phones_behind_one_address_are_all_served_and_no_game_is_solved_again(start_app, solved):
    host = Host(start_app(), DEAL, mode="apart", format="us", rounds=[12, 2, 2, 2, 2, 1, 1, 1, 1], swap=False)
    seats = [host.join(f"Table {number}") for number in range(30)]
    players = [played(seat.start_game()) for seat in seats]
    with ThreadPoolExecutor(30) as phones:
        own = [ok(answer) for answer in phones.map(ask_own_review, seats)]
    first = solved.copy()
    assert first.total() > 400  # nine offers each, for their worth and their break-even, less coincidences

    host.move("close")
    with ThreadPoolExecutor(30) as phones:
        pages = list(phones.map(lambda _: host.read("review")["items"], seats))
    assert all(sorted(items, key=lambda item: item["number"]) == own for items in pages)
    assert [player.read("review", risk_aversion=1)["decisions"] for player in players] == [
        review["decisions"] for review in own
    ]
    assert solved == first


def test_advice_during_a_game_is_not_solved_again_for_its_review(start_app, solved):
    player = demo_deal(start_app())
    player.move("offer")
    player.read("analysis", break_even=True)
    player.move("decision", deal=True)
    assert (len(player.read("review")["decisions"]), solved.total()) == (1, 2)


@pytest.mark.slow
def test_an_address_with_its_fill_of_slow_reviews_shuts_out_nobody_else(serve):
    server = serve(trusted_proxies="127.0.0.1")
    host, players = slow_homework(server.http)
    greedy = {"X-Forwarded-For": "192.0.2.1", "Authorization": f"Bearer {host.token}"}
    with ExitStack() as stack:
        for wealth in range(1, 51):
            reader = raw_get(
                server,
                f"{host.path}/review?wealth={wealth}",
                "X-Forwarded-For: 192.0.2.1\r\n" + as_host(host),
            )
            read_until(stack.enter_context(reader), b'{"items":[')
        assert refusal(server.http.get(f"{host.path}/review", headers=greedy)) == (503, "unavailable")
        assert server.http.post("/v1/qr-codes", json={"text": "1"}, headers=greedy).status_code == 200

        server.http.headers["X-Forwarded-For"] = "192.0.2.2"
        assert len(host.read("review", limit=1)["items"]) == len(players[1].read("review")["decisions"]) == 1


@pytest.mark.slow
def test_a_slow_review_stops_when_its_reader_leaves(sqlite_server):
    host, _ = slow_homework(sqlite_server.http)
    with ExitStack() as stack:
        for wealth in range(1, 5):
            reader = stack.enter_context(
                raw_get(sqlite_server, f"{host.path}/review?wealth={wealth}", as_host(host))
            )
            read_until(reader, b'{"items":[')
    # Finishing would take 32 whole games' solving, and only the one under way is finished.
    process = psutil.Process(sqlite_server.process.pid)
    before = sum(process.cpu_times()[:2])
    eventually(lambda: process.cpu_percent(0.3) < 5)
    after = sum(process.cpu_times()[:2])
    host.read("review", wealth=99, limit=2)
    assert after - before < 3 * (sum(process.cpu_times()[:2]) - after)
