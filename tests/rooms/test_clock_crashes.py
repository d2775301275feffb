"""Two processes keep the same rooms' time, and are killed as deadlines fall due."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.rooms.verify import verify
from tests.support.clocks import LOOK_SECONDS
from tests.support.playing import DEAL, DICE, refusal
from tests.support.processes import eventually
from tests.support.rooms import Host, ok

pytestmark = pytest.mark.slow

TICK = 2  # seconds from one deadline to the next
LOST = None  # in place of a response that never came


@pytest.fixture
def nodes(launch, clock, database_url):
    options = {"database_url": database_url, "creates_per_minute": 0, **clock.server_options}
    both = [launch(**options), launch(**options)]
    yield [node.wait_until_ready() for node in both]
    assert [line for node in both for line in node.log().splitlines() if "Traceback" in line] == []


def response_to(send):
    try:
        return send()
    except httpx.TransportError:
        return LOST


def tick(nodes, clock, chance, racers, victims):
    """Reaches the next deadline while the racers run, and kills so many nodes. Gives the racers' results.

    The pauses only scatter the race: no check depends on how it turns out."""

    def after(pause, act):
        time.sleep(pause)
        return act()

    deadline = clock.after(TICK)
    clock.advance(TICK - LOOK_SECONDS / 2)  # From here, both nodes keep trying every room.
    killed = chance.sample(nodes, victims)
    with ThreadPoolExecutor(len(racers) + victims) as pool:
        results = [pool.submit(after, chance.uniform(0, 0.2), racer) for racer in racers]
        kills = [pool.submit(after, chance.uniform(0.1, 0.25), node.kill) for node in killed]
        after(0.1, partial(clock.set, deadline))
    for kill, node in zip(kills, killed, strict=True):
        kill.result()
        node.launch()
    for node in killed:
        node.wait_until_ready()
    return [result.result() for result in results]


def by_clock(host):
    return [event for event in host.read("transcript")["events"] if event.get("by") == "clock"]


def acts_once_there_are(number, host):
    return eventually(lambda: len(events := by_clock(host)) >= number and events, seconds=20)


def answer_until_refused(seat, prompt, via):
    """Each bet differs from the last. Gives the answers that may count, with None for silence."""
    acknowledged = None
    for amount in range(1, 200):
        bets = [{"amount": amount, "kind": "number", "number": 1}]
        action, answer = ("bets", {"bets": bets}) if DICE in seat.host.path else ("decision", {"deal": False})
        response = response_to(partial(seat.send, action, prompt=prompt, via=via, **answer))
        if response is LOST:
            return [acknowledged, answer]
        if not response.is_success:
            assert refusal(response) == (409, "prompt_closed")
            break
        acknowledged = answer
    return [acknowledged]


def test_each_countdown_and_step_is_acted_on_once_with_the_answers_that_were_acknowledged(nodes, clock):
    chance, http = random.Random(1), nodes[0].http
    counted_down = [Host(http, DICE, balance=100_000) for _ in range(2)]
    piloted = [Host(http, DICE, balance=100_000), Host(http, DEAL, rounds=[1] * 8)]
    hosts = counted_down + piloted
    seats = {host: [host.join(name) for name in ("Early", "Red", "Blue")] for host in hosts}
    for host in piloted:
        host.move("autopilot", on=True, answer_seconds=TICK, step_seconds=TICK)

    deadlines = []
    for victims in (0, 1, 1, 2, 1, 0, 1):
        racing = []
        for host in hosts:
            host.room = host.read()
            if prompt := host.room["prompt"]:
                early, *others = seats[host]
                # Someone must answer, or the autopilot would give up.
                early.bet(1, 1) if DICE in host.path else early.answer("decision", deal=False)
                racing += [
                    (seat, prompt["number"], node.http) for seat, node in zip(others, nodes, strict=True)
                ]
                if host in counted_down:
                    host.move("countdown", prompt=prompt["number"], seconds=TICK, settle=True)
        deadlines.append(clock.after(TICK))
        results = tick(
            nodes, clock, chance, [partial(answer_until_refused, *each) for each in racing], victims
        )

        acts = {host: acts_once_there_are(len(deadlines), host) for host in hosts}
        for host in hosts:
            assert [event["at"] for event in acts[host]] == deadlines
        for (seat, prompt, _), may_count in zip(racing, results, strict=True):
            settle = acts[seat.host][-1]
            assert (settle["prompt"], "1" in settle["answers"]) == (prompt, True)
            assert settle["answers"].get(str(seat.number)) in may_count

    assert [event["type"] for event in by_clock(piloted[1])] == ["pick", *["open", "offer", "settle"] * 2]
    for host in hosts:
        host.move("close")
        assert [event["at"] for event in by_clock(host)] == deadlines
        verify(ROOM_KINDS, host.read("transcript"))


def test_each_room_ends_once_with_the_seats_that_were_acknowledged(nodes, clock):
    chance = random.Random(2)

    def join_until_refused(host, node):
        """Gives the names that must be in the room, and those that may."""
        names = set()
        for number in range(200):
            name = f"{node.port} {number}"
            response = response_to(partial(host.try_join, name, via=node.http))
            if response is LOST:
                return names, names | {name}
            if not response.is_success:
                assert refusal(response) == (409, "room_finished")
                break
            names.add(name)
        return names, names

    for victims in (0, 1, 2, 1):
        ends_at = clock.after(TICK)
        hosts = [
            Host(nodes[0].http, root, mode=mode, ends_at=ends_at)
            for root in (DEAL, DICE)
            for mode in ("together", "apart")
        ]
        untouched = Host(nodes[0].http, DICE, ends_at=ends_at)
        racers = [partial(join_until_refused, host, node) for host in hosts for node in nodes]
        results = iter(tick(nodes, clock, chance, racers, victims))
        for host in (*hosts, untouched):
            assert [(act["type"], act["at"]) for act in acts_once_there_are(1, host)] == [("close", ends_at)]
        for host in hosts:
            (must, may), (must_too, may_too) = next(results), next(results)
            transcript = host.read("transcript")
            assert must | must_too <= {seat["name"] for seat in transcript["seats"]} <= may | may_too
            assert transcript["events"][-1]["type"] == "close"
            verify(ROOM_KINDS, transcript)


def test_a_stop_that_was_acknowledged_wins(nodes, clock):
    chance, http, stopped = random.Random(3), nodes[0].http, []
    pace = {"on": True, "answer_seconds": TICK, "step_seconds": TICK}
    for victims in (0, 1, 2, 1):
        ways = [  # the game, the action, how it starts and stops, and the refusal if the clock came first
            (
                DICE,
                "countdown",
                {"prompt": 1, "seconds": TICK, "settle": True},
                {"prompt": 1},
                "prompt_closed",
            ),
            (DICE, "deadline", {"at": clock.after(TICK)}, {}, "room_finished"),
            (DICE, "autopilot", pace, {"on": False}, None),
            (DEAL, "autopilot", pace, {"on": False}, None),
        ]
        rooms, racers = [], []
        for root, action, start, stop, code in ways:
            for node in nodes:
                host = Host(http, root)
                host.join("Red")
                host.move(action, **start)
                rooms.append((host, code))
                racers.append(partial(response_to, partial(host.send, action, via=node.http, **stop)))
        for (host, code), response in zip(rooms, tick(nodes, clock, chance, racers, victims), strict=True):
            if response is LOST:
                ok(host.delete(), 204)
            elif response.is_success:
                stopped.append((host, response.json()))
                assert len(by_clock(host)) <= (0 if code else 1)
            else:
                assert (refusal(response), len(by_clock(host))) == ((409, code), 1)

    # Rooms are taken earliest first, so any that was still due has had its turn before this one.
    last = Host(http, DICE, ends_at=clock.after(TICK + 1))
    last.at(clock, last.room["ends_at"])
    assert len(stopped) >= 8
    for host, as_acknowledged in stopped:
        assert host.read() == as_acknowledged


def test_nodes_that_come_back_late_catch_up_once_between_them(nodes, clock):
    http = nodes[0].http
    counting, stepping = Host(http, DICE), Host(http, DEAL)
    homework = Host(http, DICE, mode="apart", ends_at=clock.after(60))
    counting.join("Red").bet(1, 1)
    counting.move("countdown", prompt=1, seconds=30, settle=True)
    stepping.join("Red")
    stepping.move("autopilot", on=True)
    late = homework.join("Late").start_game()
    versions = {host: host.read()["version"] for host in (counting, stepping)}
    for node in nodes:
        node.kill()
    clock.advance(3_600)
    for node in [node.launch() for node in nodes]:
        node.wait_until_ready()

    late.move("bets", amount=10, number=1, via=nodes[1].http)
    assert [event["type"] for event in acts_once_there_are(1, homework)] == ["close"]
    assert homework.standings("score", "took_part") == [(10, False)]
    prompt = counting.next_change()["prompt"]
    assert (prompt["number"], prompt["answered"], prompt["closes_at"]) == (1, 1, clock.after(30))
    assert stepping.next_change()["autopilot"]["next_at"] == clock.after(3)  # It skips what it missed.
    assert [host.read()["version"] - version for host, version in versions.items()] == [1, 1]
