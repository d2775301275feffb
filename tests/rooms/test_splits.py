"""How the room split on a roll or on the swap. test_verify.py forges each count, as it does every fact."""

import json

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.rooms.verify import verify
from tests.support.databases import restore
from tests.support.playing import DICE
from tests.support.processes import ROOT
from tests.support.rooms import Host, demo_room, ok

ROLL_COUNTS, SWAP_COUNTS = ("won", "lost", "unchanged"), ("swaps", "keeps")


def counts(view, names):
    return [view[name] for name in names]


def room_at_the_swap(http):
    """Of its six seats, the first has dealt."""
    host = demo_room(http, rounds=[3, 5], swap=True)
    seats = [host.join(name) for name in "ABCDEF"]
    host.move("offer")
    seats[0].answer("decision", deal=True)
    host.settle()
    host.open_round()
    host.move("offer")
    host.settle(headers={"Idempotency-Key": "last offer"})
    return host, seats


def test_a_roll_counts_each_seat_that_was_still_in_by_its_net(http):
    """The dice are 1, 4, 2 and then 6, 5, 6."""
    host = Host(http, DICE, seed="demo", roll_limit=2)
    winner, broke, mostly_wrong, even, sat_out, _silent = (host.join(name) for name in "ABCDEF")
    winner.bet(1, 4)
    broke.bet(10, 6)
    mostly_wrong.answer("bets", bets=[{"amount": 1, "number": 1}, {"amount": 2, "number": 3}])
    even.answer("bets", bets=[{"amount": 2, "number": 1}, {"amount": 2, "number": 3}])
    sat_out.answer("bets", bets=[])
    keyed = {"prompt": 1, "client_seed": "alice", "headers": {"Idempotency-Key": "first"}}
    first = host.move("settle", **keyed)["last_roll"]
    assert counts(first, ROLL_COUNTS) == [1, 2, 3]

    ok(host.delete("/seats/1"), 204)
    assert host.read()["last_roll"] == first
    even.bet(1, 6)
    assert counts(host.settle()["last_roll"], ROLL_COUNTS) == [1, 0, 3]
    assert host.move("settle", **keyed)["last_roll"] == first
    assert host.rematch().room["last_roll"] is None


def test_a_roll_with_no_seats_counts_none(http):
    assert counts(Host(http, DICE).settle()["last_roll"], ROLL_COUNTS) == [0, 0, 0]


def test_the_swap_counts_those_still_in_once_it_is_settled(http):
    host, seats = room_at_the_swap(http)
    for seat, swap in zip(seats[1:], (True, True, False), strict=False):
        seat.answer("swap", swap=swap)
    assert counts(host.read(), SWAP_COUNTS) == [None, None]
    keyed = {"prompt": 3, "headers": {"Idempotency-Key": "swap"}}
    for room in (host.move("settle", **keyed), host.read(), host.move("settle", **keyed)):
        assert counts(room, SWAP_COUNTS) == [2, 3]
    earlier = host.move("settle", prompt=2, headers={"Idempotency-Key": "last offer"})
    assert counts(earlier, SWAP_COUNTS) == counts(host.rematch().room, SWAP_COUNTS) == [None, None]


def test_closing_at_the_swap_counts_nobody(http):
    host, seats = room_at_the_swap(http)
    seats[1].answer("swap", swap=True)
    assert counts(host.move("close"), SWAP_COUNTS) == [None, None]


def test_a_room_stored_without_its_counts_shows_nulls_and_verifies(start_app, database_url):
    folder = ROOT / "tests/fixtures/databases/0002"
    restore(database_url, folder)
    http, saved = start_app(database_url), json.loads((folder / "answers.json").read_text())["rooms"]
    swapped = next(room for room in saved if room["transcript"]["room"]["phase"] == "finished")
    deal, dice = (Host.resume(http, room["path"], room["token"]) for room in (swapped, saved[-1]))
    dice.move("close")

    for host, names, holder in (
        (deal, SWAP_COUNTS, lambda room: room),
        (dice, ROLL_COUNTS, lambda room: room["last_roll"]),
    ):
        transcript = host.read("transcript")
        view = holder(transcript["room"])
        assert set(counts(view, names)) == {None}
        verify(ROOM_KINDS, transcript)
        for name in names:  # as in a file that was saved then
            del view[name]
        verify(ROOM_KINDS, transcript)
        for name in names:
            view[name] = 9
            with pytest.raises(Mismatch, match=f"{name} is 9, but"):
                verify(ROOM_KINDS, transcript)
            del view[name]
