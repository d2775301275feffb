import csv
import io
from contextlib import ExitStack

import psutil

from tests.deal.test_review import FRACTIONS, column, played
from tests.support.playing import DEAL, demo_deal, refusal
from tests.support.processes import eventually
from tests.support.rooms import Host, demo_room
from tests.support.sockets import raw_get, read_until


def without(item, *names):
    return {name: value for name, value in item.items() if name not in names}


def test_each_seat_on_a_shared_board_is_reviewed_as_a_lone_player_would_be(http):
    host = demo_room(http, **FRACTIONS)
    dealer, quiet = host.join("=Dealer"), host.join("Quiet")
    for number in range(1, 5):
        host.move("offer")
        if number <= 2:
            dealer.answer("decision", deal=number == 2)
        if number == 3:
            quiet.answer("decision", deal=False)
            host.join("Late").answer("decision", deal=True)
        assert refusal(host.get("review")) == (409, "wrong_phase")
        if host.settle()["phase"] == "open":
            host.open_round()

    page = host.read("review", wealth=100000, risk_aversion=2)
    assert [(item["number"], item["name"], item["score"]) for item in page["items"]] == host.standings(
        "number", "name", "score"
    )
    late, dealt, silent = page["items"]
    lone = played(demo_deal(http, **FRACTIONS), 2).read("review", wealth=100000, risk_aversion=2)
    assert without(dealt, "number", "name", "score") == lone
    assert (column(late, "round"), column(late, "choice")) == ([3], ["deal"])
    assert column(silent, "choice") == ["silent", "silent", "no_deal", "silent"]
    [answered] = [made for made in silent["decisions"] if made["cost"] is not None]
    assert (silent["given_up"], silent["risk_aversion_range"]["at_most"]) == (
        answered["cost"],
        answered["break_even"],
    )
    assert host.read("review", wealth=100000, risk_aversion=2, offset=1, limit=1) == {
        "items": [dealt],
        "total": 3,
    }

    text = host.get("review", format="csv", limit=1).text
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["name"], row["round"], row["choice"]) for row in rows][:4] == [
        ("Late", "3", "deal"),
        ("'=Dealer", "1", "no_deal"),
        ("'=Dealer", "2", "deal"),
        ("Quiet", "1", "silent"),
    ]
    assert (len(rows), rows[3]["cost"], rows[1]["remaining"]) == (
        7,
        "",
        "1 100 1000 10000 100000 500000 1000000",
    )
    assert host.get("review.csv", format="excel").content == b"\xef\xbb\xbf" + text.encode()


def test_an_offer_that_was_never_settled_is_no_decision(http):
    host = demo_room(http)
    seat = host.join("Pending")
    host.move("offer")
    seat.answer("decision", deal=True)
    host.move("close")
    assert host.read("review")["items"][0]["decisions"] == []
    assert refusal(http.get(f"{DEAL}/rooms/%E2%82%AC%0A/review.csv")) == (404, "room_not_found")


def test_seats_that_play_apart_are_reviewed_by_their_own_games(http):
    host = Host(http, DEAL, mode="apart")
    player = played(host.join("Done").start_game(), deal_in_round=2)
    late = host.join("Unfinished").start_game()
    host.join("Absent")
    host.move("close")
    done, *others = host.read("review")["items"]
    assert without(done, "number", "name", "score") == player.read("review")
    assert [(item["decisions"], item["note"]) for item in others] == [
        ([], "This seat has not finished a game.")
    ] * 2

    played(late)
    item = host.read("review")["items"][1]
    assert (item["score"], len(item["decisions"]), item["note"]) == (
        None,
        4,
        "This game was finished after the room closed.",
    )


def test_only_four_long_reviews_run_at_once_and_each_stops_when_its_reader_leaves(sqlite_server):
    host = Host(sqlite_server.http, DEAL, mode="apart", format="us")
    for name in "ABCDEFGH":
        played(host.join(name).start_game(), deal_in_round=1)
    host.move("close")
    with ExitStack() as stack:
        for wealth in range(1, 5):
            reader = stack.enter_context(raw_get(sqlite_server, f"{host.path}/review?wealth={wealth}"))
            read_until(reader, b'{"items":[')
        assert refusal(host.get("review", offset=8)) == (503, "unavailable")
    # Finishing would take 32 whole games' solving, and only the one under way is finished.
    process = psutil.Process(sqlite_server.process.pid)
    before = sum(process.cpu_times()[:2])
    assert eventually(lambda: host.get("review", offset=8).is_success)
    eventually(lambda: process.cpu_percent(0.3) < 20)
    after = sum(process.cpu_times()[:2])
    host.read("review", wealth=99, limit=2)
    assert after - before < 3 * (sum(process.cpu_times()[:2]) - after)
