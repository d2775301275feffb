"""Taking part, the podium, a series and chips."""

import csv
import io

import pytest

from dealordice.catalogue import ROOM_KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.rooms import service
from dealordice.rooms.verify import verify
from tests.support.databases import sql
from tests.support.playing import DICE, all_at_once, pointers, refusal
from tests.support.rooms import Host, Seat, demo_room, ok


@pytest.fixture
def http(http_on_each_database):
    return http_on_each_database


def chips(host, *amounts, **options):
    return host.send(
        "chips", seats=[{"number": number, "amount": amount} for number, amount in amounts], **options
    )


def series(host):
    return [(row["name"], row["rank"], row["score"], row["played"]) for row in host.read("series")["items"]]


def play_for(host, seats, scores):
    """Each named seat bets, and is then given chips to reach its score. The room is closed."""
    for name in scores:
        Seat(host, seats[name].number, seats[name].token).bet(1, 1)
    host.settle()
    for number, name, score in host.standings("number", "name", "score"):
        if name in scores:
            ok(chips(host, (number, scores[name] - score)))
    host.move("close")


def test_an_absent_seat_keeps_its_score_but_has_no_rank(http):
    host = demo_room(http, banker="human")  # The held case has 100,000.
    dealer, _ = host.join("Dealer"), host.join("Absent")
    host.move("offer", token=host.banker_token, amount=40, label="A hamper")
    dealer.answer("decision", deal=True)
    assert host.standings("took_part") == [(False,), (False,)]  # It is not settled yet.
    assert refusal(host.get("podium")) == (409, "wrong_phase")
    host.settle()
    host.move("close")
    assert host.standings("name", "rank", "score", "took_part") == [
        ("Dealer", 1, 40, True),
        ("Absent", None, 100_000, False),
    ]
    assert host.read("podium") == {
        "items": [{"place": 1, "score": 40, "label": "A hamper", "seats": 1, "names": ["Dealer"]}]
    }
    assert series(host) == [("Dealer", 1, 40, 1), ("Absent", None, None, 0)]


def test_the_podiums_places_are_ranks_and_are_worked_out_once_a_version(http, monkeypatch):
    host = Host(http, DICE)
    seats = {name: host.join(name) for name in "ABCDEFGHIJ"}
    host.join("Sat out").answer("bets", bets=[])
    ok(chips(host, (11, 500)))
    play_for(host, seats, dict(zip(seats, [90, 90] + [80] * 6 + [70, 60], strict=True)))
    worked_out, podium_of = [], service.podium_of
    monkeypatch.setattr(service, "podium_of", lambda tx: worked_out.append(1) or podium_of(tx))

    for podium in all_at_once([lambda: host.read("podium")] * 10):
        places = [
            (place["place"], place["score"], place["seats"], "".join(place["names"]))
            for place in podium["items"]
        ]
        assert places == [(1, 90, 2, "AB"), (3, 80, 6, "CDEFG")]
    ok(host.delete("/seats/1"), 204)
    assert ([place["place"] for place in host.read("podium")["items"]], len(worked_out)) == ([1, 2], 2)


def test_a_series_adds_up_the_rooms_that_each_seat_played(http):
    first = Host(http, DICE, title="Week 1")
    seats = {name: first.join(name) for name in "ABCD"}
    play_for(first, seats, {"A": 30, "B": 50, "D": 99})
    second = first.rematch()
    assert (second.read("series")["rooms"], series(second)) == (1, series(first))
    ok(second.delete("/seats/4"), 204)
    seats["E"] = second.join("E")
    play_for(second, seats, {"A": 20, "E": 0})
    ok(first.delete(), 204)

    assert series(second) == [("A", 1, 50, 2), ("B", 1, 50, 1), ("E", 3, 0, 1), ("C", None, None, 0)]
    assert second.read("series", offset=1, limit=1) == {
        "rooms": 2, "items": [{"number": 2, "name": "B", "rank": 1, "score": 50, "played": 1}], "total": 4,
    }  # fmt: skip
    rows = list(csv.reader(io.StringIO(second.get("series.csv").text)))
    assert [row[:5] for row in rows[::4]] == [
        ["number", "name", "rank", "score", "played"],
        ["3", "C", "", "", "0"],
    ]
    third = second.rematch()
    assert Seat(third, 1, seats["A"].token).read()["series"] == {"score": 50, "played": 2}
    assert ok(second.send("rematch", new_series=True))["id"] == third.room["id"]
    third.move("close")
    afresh = third.rematch(new_series=True)
    assert (afresh.read("series")["rooms"], {row[1:] for row in series(afresh)}) == (0, {(None, None, 0)})


def test_the_1001st_room_starts_afresh(start_app, database_url):
    host = Host(start_app(database_url), DICE)
    play_for(host, {"A": host.join("A")}, {"A": 30})
    sql(database_url, "UPDATE rooms SET earlier_rooms = 998")
    last = host.rematch()
    last.move("close")
    assert (last.read("series")["rooms"], series(last)) == (1_000, [("A", 1, 30, 1)])
    assert series(last.rematch()) == [("A", None, None, 0)]


def test_in_apart_a_seat_takes_part_with_its_first_move(http):
    host = Host(http, DICE, mode="apart")
    mover, starter = (host.join(name).start_game() for name in ("Mover", "Starter"))
    balance = mover.move("bets", amount=1, number=1)["balance"]
    host.move("close")
    starter.move("bets", amount=1, number=1)  # too late
    assert series(host) == [("Mover", 1, balance, 1), ("Starter", None, None, 0)]
    transcript = host.read("transcript")
    verify(ROOM_KINDS, transcript)
    transcript["seats"][0]["took_part"] ^= True
    with pytest.raises(Mismatch, match="took_part"):
        verify(ROOM_KINDS, transcript)


def test_chips_bring_a_broke_seat_back_and_leave_its_last_roll_as_it_was(http):
    host = Host(http, DICE, seed="demo")
    red, blue = host.join("Red"), host.join("Blue")
    red.bet(10, 6)
    host.settle(client_seed="alice")  # 1, 4, 2
    rolled = red.read()["last_roll"]
    assert (rolled["balance"], host.room["prompt"]["expected"]) == (0, 1)
    blue.bet(1, 1)
    with_key = {"headers": {"Idempotency-Key": "rebuy"}}
    room = ok(chips(host, (1, 50), (2, 5), **with_key))
    assert ok(chips(host, (1, 50), (2, 5), **with_key)) == room
    assert (room["prompt"]["expected"], room["prompt"]["answered"]) == (2, 1)
    assert host.standings("name", "rank", "score", "outcome", "chips_added") == [
        ("Red", 1, 50, None, 50),
        ("Blue", 2, 15, None, 5),
    ]
    assert (red.read()["last_roll"], blue.read()["rank"]) == (rolled, 2)

    room = ok(chips(host, (2, -1), (1, -50)))
    assert (room["prompt"]["expected"], room["prompt"]["answered"], blue.read()["answer"]) == (1, 0, None)
    assert (red.read()["outcome"], red.read()["last_roll"]) == ("broke", rolled)
    blue.bet(4, 6)
    host.settle()  # 6, 5, 6
    assert blue.read()["last_roll"]["balance"] == 22
    host.move("close")
    transcript = host.read("transcript")
    verify(ROOM_KINDS, transcript)
    next(event for event in transcript["events"] if event["type"] == "chips")["seats"][1]["amount"] = 6
    with pytest.raises(Mismatch, match="score"):
        verify(ROOM_KINDS, transcript)


def test_chips_are_for_all_or_none_and_bounded(start_app, database_url):
    http = start_app(database_url)
    host = Host(http, DICE)
    host.join("Red").bet(1, 1)
    host.join("Blue")
    before = host.read("transcript")
    assert refusal(chips(host, (1, -1), (2, -11))) == (409, "insufficient_funds")
    assert refusal(chips(host, (1, -1), (3, 1))) == (404, "seat_not_found")
    assert pointers(chips(host, (1, 0), (2, 1.5), (3, 1_000_000_001))) == [
        f"/seats/{n}/amount" for n in range(3)
    ]
    for amounts in ([], [(1, 1), (1, 2)], [(n, 1) for n in range(1, 1_002)]):
        assert pointers(chips(host, *amounts)) == ["/seats"]
    assert host.read("transcript") == before

    sql(database_url, "UPDATE rooms SET chip_seats = 49999")
    assert refusal(chips(host, (1, 1), (2, 1))) == (409, "limit_reached")
    ok(chips(host, (1, 1)))
    sql(database_url, "UPDATE rooms SET chip_seats = 0, chip_requests = 1000")
    assert refusal(chips(host, (1, 1))) == (409, "limit_reached")
    host.settle()
    host.move("close")
    assert refusal(chips(host, (1, 1))) == (409, "room_finished")
    assert refusal(chips(Host(http, DICE, mode="apart"), (1, 1))) == (409, "wrong_mode")
