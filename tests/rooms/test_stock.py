"""Prizes that can be won only so often."""

import csv
import io
import json
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from dealordice.catalogue import ROOM_KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.rooms.verify import verify
from tests.support.playing import DEAL, all_at_once, pointers, refusal
from tests.support.rooms import Host, bearer, ok

TABLET, MUG = {"amount": 200, "label": "Tablet"}, {"amount": 5, "label": "Mug"}
PRIZES = [TABLET | {"stock": 1}, 1, MUG | {"stock": 2}]
BUSY = (409, "contestant_playing")


def real_boxes(http):
    return Host(http, DEAL, mode="apart", prizes=PRIZES, draws="entered")


def seat(host, name):
    return host.join(name, headers=bearer(host.token))


def win(player, prize, *, deal=False):
    player.move("pick", case=1)
    player.move("open", case=2, amount=1)
    player.move("offer")
    player.move("decision", deal=deal)
    player.move("reveal", **prize)


def stock(host):
    return [prize["stock"] for prize in host.read()["prizes"]]


def board(player):
    return [(prize["amount"], prize["label"]) for prize in player.game["prizes"]]


def transcript(host):
    return json.loads(host.get("transcript").text, parse_float=Decimal)


def test_a_prize_that_has_run_out_leaves_an_empty_case(http):
    host = real_boxes(http)
    assert stock(host) == [None, 2, 1]
    win(seat(host, "Dealt").start_game(), TABLET, deal=True)
    assert stock(host) == [None, 2, 1]
    win(seat(host, "Won").start_game(), TABLET)
    assert stock(host) == [None, 2, 0]
    player = seat(host, "Later").start_game()
    assert board(player) == [(0, None), (1, None), (5, "Mug")]
    win(player, MUG)
    assert player.game["offers"][0]["amount"] == 2.5
    assert stock(host) == [None, 1, 0]

    host.move("close")
    verify(ROOM_KINDS, saved := transcript(host), entered=True)
    saved["room"]["prizes"][2]["stock"] = 1  # Then the last game had no right to an empty case.
    with pytest.raises(Mismatch, match="prizes"):
        verify(ROOM_KINDS, saved, entered=True)

    ok(host.delete("/seats/2"), 204)
    rematch = host.rematch()
    assert stock(rematch) == [None, 1, 0]
    assert rematch.room["prizes"][2]["label"] == "Tablet"
    setup = ok(http.get(f"{rematch.path}/setup", headers=bearer(host.token)))
    assert [prize.get("stock") for prize in setup["prizes"]] == [None, 2, 1]


def test_the_workbook_and_the_standings_say_who_won_what(http):
    host = real_boxes(http)
    for name, prize, deal in (("Dealt", TABLET, True), ("Red", MUG, False), ("Blue", TABLET, False)):
        win(seat(host, name).start_game(), prize, deal=deal)
    book = load_workbook(io.BytesIO(host.get("results.xlsx").content))
    assert list(book["Winners"].values)[1:] == [(3, "Blue", "Tablet", 200), (2, "Red", "Mug", 5)]
    assert list(book["Stock"].values) == [
        ("Label", "Amount", "Stock", "Left"),
        ("Tablet", 200, 1, 0),
        ("Mug", 5, 2, 1),
    ]
    rows = csv.DictReader(io.StringIO(host.get("standings.csv").text))
    assert {row["name"]: row["label"] for row in rows} == {"Blue": "Tablet", "Dealt": "", "Red": "Mug"}


def test_one_contestant_plays_at_a_time(http):
    host = Host(http, DEAL, mode="apart", prizes=[*PRIZES, 2], play_out=True)
    first, second, third = (host.join(name) for name in "ABC")
    player = first.start_game()
    assert refusal(host.send("games", token=second.token)) == BUSY
    ok(host.send("games", token=first.token))
    player.move("pick", case=1)
    player.open_round()
    player.move("offer")
    assert player.move("decision", deal=True)["phase"] == "open"
    second.start_game()
    assert refusal(host.send("games", token=third.token)) == BUSY
    ok(host.delete("/seats/2"), 204)
    third.start_game()


def test_of_contestants_who_start_at_once_on_two_nodes_one_plays(two_nodes):
    host = Host(two_nodes[0].http, DEAL, mode="apart", prizes=PRIZES)
    seats = [host.join(name) for name in "ABCDEF"]
    answers = all_at_once(
        [lambda s=s: host.send("games", token=s.token, via=two_nodes[s.number % 2].http) for s in seats]
    )
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409, 409, 409]


@pytest.mark.parametrize("banker", ["average", "classroom", "us-tv", "uk-tv"])
def test_each_prize_is_won_once_until_the_board_is_empty(http, banker):
    prizes = [prize | {"stock": 1} for prize in (TABLET, MUG, MUG)]
    host = Host(http, DEAL, mode="apart", prizes=prizes, banker=banker)
    won = []
    while any(stock(host)):
        won.append(host.join(f"Guest {len(won)}").start_game().finish()["result"]["held_label"])
    assert sorted(filter(None, won)) == ["Mug", "Mug", "Tablet"]

    last, _ = (host.join(name).start_game() for name in "AB")  # With nothing to win, nobody waits.
    assert board(last) == [(0, None)] * 3
    last.move("pick", case=1)
    last.open_round()
    last.move("offer")
    last.read("analysis")
    assert last.finish()["result"]["winnings"] == 0
    host.move("close")
    host.read("review")
    verify(ROOM_KINDS, transcript(host))


def test_a_case_that_the_close_opens_is_won_and_a_late_game_wins_nothing(http):
    prizes = [MUG | {"stock": 1}] * 3
    host = Host(http, DEAL, mode="apart", prizes=prizes, final_reveal=True)
    player = (red := host.join("Red")).start_game()
    player.move("pick", case=1)
    assert player.refuse_every_offer()["phase"] == "reveal"
    host.move("close")
    assert stock(host) == [0, 1, 1]

    red.host = host = host.rematch()
    late = red.start_game()
    host.move("close")
    late.finish()
    assert stock(host) == [0, 1, 1]


def test_stock_is_refused_where_it_cannot_be_kept(http):
    prizes = [1, 2, TABLET | {"stock": 1}]
    for path in ("games", "rooms"):
        answer = http.post(f"{DEAL}/{path}", json={"prizes": prizes})
        assert pointers(answer) == ["/prizes/2"]
        assert '"apart"' in answer.json()["detail"]
    none_at_all = {"mode": "apart", "prizes": [1, 2, TABLET | {"stock": 0}]}
    assert pointers(http.post(f"{DEAL}/rooms", json=none_at_all)) == ["/prizes/2/stock"]
