import csv
import io

import pytest

from tests.support.playing import DEAL, DICE
from tests.support.rooms import Host, Seat, demo_room, ok


@pytest.mark.parametrize("mode", ["together", "apart"])
@pytest.mark.parametrize(
    ("root", "fields", "currency", "title"),
    [
        (DEAL, {"format": "uk", "title": "=Class 3B"}, "GBP", "'=Class 3B"),
        (DICE, {"currency": "EUR"}, "EUR", ""),
    ],
)
def test_each_row_names_its_currency_and_room_after_the_released_columns(
    http, mode, root, fields, currency, title
):
    host = Host(http, root, mode=mode, **fields)
    host.join("Red")
    header, row = host.get("standings.csv").text.splitlines()
    assert (
        header
        == "number,name,rank,score,label,outcome,game,currency,room_id,room_title,took_part,chips_added,"
        "balance,rebuys,team,team_name"
    )
    assert row.split(",")[7:12] == [currency, host.room["id"], title, "false", "0"]


def test_the_standings_come_in_pages_or_whole_as_csv(http):
    host = Host(http, DICE)
    for name in ("=Zoë", *"BCDEFGHIJKL"):
        host.join(name)
    page = host.read("standings", offset=10, limit=1)
    assert (page["total"], [row["name"] for row in page["items"]], len(host.read()["leaders"])) == (
        12,
        ["K"],
        10,
    )
    assert host.read("standings", offset=99) == {"items": [], "total": 12}
    text = host.get("standings", format="csv", limit=1).text
    assert list(csv.reader(io.StringIO(text)))[:2] == [
        [
            "number",
            "name",
            "rank",
            "score",
            "label",
            "outcome",
            "game",
            "currency",
            "room_id",
            "room_title",
            "took_part",
            "chips_added",
            "balance",
            "rebuys",
            "team",
            "team_name",
        ],
        ["1", "'=Zoë", "1", "10", "", "", "", "USD", host.room["id"], "", "false", "0", "10", "0", "", ""],
    ]
    assert len(text.splitlines()) == 13
    assert host.get("standings.csv", format="excel").content == b"\xef\xbb\xbf" + text.encode()


def check_ranks(host, seats):
    """Against ranks worked out from the seats' own scores. Returns those."""
    own = [seat.read() for seat in seats]
    scores = [seat["score"] for seat in own if seat["score"] is not None]
    expected = sorted(
        (
            (seat["number"], None if seat["score"] is None else 1 + sum(s > seat["score"] for s in scores))
            for seat in own
        ),
        key=lambda row: (row[1] or len(own) + 1, row[0]),
    )

    def ranks(rows):
        return [(row["number"], row["rank"]) for row in rows]

    assert sorted(ranks(own)) == sorted(expected)
    assert ranks(host.read()["leaders"]) == expected[:10]
    for offset in range(len(own) + 1):
        page = host.read("standings", offset=offset, limit=3)
        assert (ranks(page["items"]), page["total"]) == (expected[offset : offset + 3], len(own))
    return [rank for _, rank in expected]


def test_a_seats_rank_is_its_rows_on_every_page_as_seats_come_and_go(http):
    host = Host(http, DICE, seed="demo", balance=10)
    seats = [host.join(f"Seat {number}") for number in range(1, 11)]
    for seat in seats[:8]:
        seat.bet(5, 3 + seat.number % 2)  # The 4 wins.
    host.settle(client_seed="alice")
    assert check_ranks(host, seats) == [1] * 4 + [5] * 2 + [7] * 4

    seats += [host.join("Late"), host.join("Later")]
    assert check_ranks(host, seats) == [1] * 4 + [5] * 4 + [9] * 4

    ok(host.delete("/seats/1"), 204)
    ok(host.delete("/seats?after=11"), 204)
    seats = [*seats[1:11], host.join("Latest")]
    assert check_ranks(host, seats) == [1] * 3 + [4] * 4 + [8] * 4

    host.move("close")
    rematch = host.rematch()
    assert check_ranks(rematch, [Seat(rematch, seat.number, seat.token) for seat in seats]) == [1] * 11


def test_seats_with_no_score_have_no_rank_and_come_last_on_every_page(http):
    host = demo_room(http)
    seats = [host.join(f"Seat {number}") for number in range(1, 8)]
    host.move("offer")
    for seat in seats[1::2]:
        seat.answer("decision", deal=True)
    host.settle()
    assert check_ranks(host, [*seats, host.join("Late")]) == [1] * 3 + [None] * 5


def test_a_seats_rank_is_its_rows_on_every_page_when_playing_apart(http):
    host = Host(http, DICE, mode="apart", balance=10)
    seats = [host.join(f"Seat {number}") for number in range(1, 13)]
    for seat in seats[2:]:
        seat.start_game().move("bets", amount=1, number=1)  # Ten seats, and four possible scores.
    assert check_ranks(host, seats)[10:] == [None, None]
