"""Joining, names, removals and new tokens."""

import pytest

from tests.support.playing import DICE, pointers, refusal
from tests.support.rooms import Host, Seat, bearer, ok


@pytest.mark.parametrize(
    "twin", ["zoë  LI", "ZoëLi", "Zoe\u0308 Li", "\uff3aoë\u00a0Li", "Zo\u200bë Li\ufe0f"], ids=ascii
)
def test_names_are_one_whatever_their_case_spacing_or_form(http, twin):
    host = Host(http, DICE)
    assert host.join("  Zoë Li\n").read()["name"] == "Zoë Li"
    assert refusal(host.try_join(twin)) == (409, "name_taken")
    host.join("Zoe Li")


def test_a_name_has_1_to_40_visible_characters(http):
    host = Host(http, DICE)
    for name in (
        "",
        "  ",
        "\u200b",
        "\u3164",
        "\u0301",
        "x" * 41,
        "a\u202eb",
        "a\tb",
        5,
        None,
        "a" + "\u0301" * 100,
    ):
        assert pointers(host.try_join(name)) == ["/name"], ascii(name)
    for name in ("x" * 40, "e\u0301" * 40, "👩\u200d🔬", "<img src=x>", "क्षि"):
        assert host.join(name).read()["name"] == name


def test_a_join_whose_answer_was_lost_can_be_sent_again(http):
    host, token = Host(http, DICE, max_seats=1), "a-token-of-the-phones-own-making"
    first = ok(host.try_join("Mine", token=token), 201)
    assert (first["token"], refusal(host.try_join("Other"))) == (token, (409, "room_full"))
    host.move("lock", locked=True)
    assert ok(host.try_join("Another name", token=token)) == {**first, "version": 2}
    for bad in ("short", "x" * 129, "a b" * 20):
        assert pointers(host.try_join("Other", token=bad)) == ["/token"]


def test_a_retried_join_does_not_undo_a_removal_or_a_new_token(http):
    host, tokens = Host(http, DICE), ["a" * 32, "b" * 32, "c" * 32]
    for token in tokens:
        host.join(token[0], token=token)
    ok(host.send("seats/1/token"))
    ok(host.delete("/seats/2"), 204)
    ok(host.delete("/seats?after=0"), 204)
    for token in tokens:
        assert refusal(host.try_join("Back", token=token)) == (403, "wrong_token")
    assert pointers(host.try_join("Host", token=host.token)) == ["/token"]
    assert pointers(host.get("transcript", format="csv")) == ["/format"]


def test_only_the_host_adds_seats_to_a_locked_room(http):
    host = Host(http, DICE, locked=True)
    seat = host.join("Invited", headers=bearer(host.token))
    for headers in ({}, bearer(seat.token)):
        assert refusal(host.try_join("Stranger", headers=headers)) == (409, "room_locked")
    host.move("lock", locked=False)
    host.join("Stranger")


def test_removing_seats_corrects_the_counts_and_never_reuses_a_number(http):
    host = Host(http, DICE)
    seats = [host.join(name) for name in "ABCDE"]
    for seat in seats[1:4]:
        seat.bet(1, 1)
    ok(host.delete("/seats/2"), 204)
    assert refusal(host.delete("/seats/2")) == (404, "seat_not_found")
    assert pointers(host.delete("/seats")) == ["/after"]
    assert pointers(host.delete("/seats/first")) == ["/number"]
    for _ in range(2):
        ok(host.delete("/seats?after=3"), 204)
    assert host.read()["prompt"] == {
        "number": 1,
        "answered": 1,
        "expected": 2,
        "closes_at": None,
        "settles": False,
    }
    assert refusal(seats[1].get()) == (403, "wrong_token")
    assert host.join("B").number == 6


def test_a_removal_with_through_spares_those_who_joined_later(http):
    host = Host(http, DICE)
    for name in "ABCDE":
        host.join(name)
    assert pointers(host.delete("/seats?after=3&through=3")) == ["/through"]
    for _ in range(2):  # A range may be empty.
        ok(host.delete("/seats?after=1&through=3"), 204)
    assert host.standings("name") == [("A",), ("D",), ("E",)]


def test_a_new_token_replaces_the_old_and_shows_the_host_no_answer(http):
    host = Host(http, DICE)
    seat = host.join("Lost")
    seat.bet(5, 1)
    found = Seat(host, 1, ok(host.send("seats/1/token"))["token"])
    assert refusal(seat.get()) == (403, "wrong_token")
    assert (found.read()["answer"], host.read()["prompt"]["answered"]) == (None, 0)
    assert host.settle()["leaders"][0]["score"] == 10
    assert refusal(host.send("seats/2/token")) == (404, "seat_not_found")


def test_a_new_token_says_whether_it_voided_an_answer(http):
    host = Host(http, DICE)
    host.join("Red").bet(1, 1)
    assert [ok(host.send("seats/1/token"))["answer_voided"] for _ in range(2)] == [True, False]
