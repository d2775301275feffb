import pytest

from tests.support.playing import DEAL, DEMO_CASES, DEMO_ROLLS, DICE, demo_deal, pointers, refusal
from tests.support.rooms import Host, demo_room, ok


def test_each_seat_scores_its_own_choices_on_one_board(http):
    host = demo_room(http, swap=True)
    early, late, keeper, swapper = (host.join(name) for name in ("Early", "Late", "Keeper", "Swapper"))
    room = host.move("offer")
    assert (room["offer"], room["actions"], room["turn"]) == (230157, ["settle"], "host")
    assert room["prompt"] == {"number": 1, "answered": 0, "expected": 4, "closes_at": None, "settles": False}
    assert room["offers"][0] | {"deals": None, "no_deals": None, "silent": None} == room["offers"][0]

    early.answer("decision", deal=False)
    seat = early.answer("decision", deal=True)
    assert (seat["answer"], seat["score"], seat["rank"]) == ({"prompt": 1, "deal": True}, None, None)
    late.answer("decision", deal=False)
    assert host.read()["prompt"] == {
        "number": 1,
        "answered": 2,
        "expected": 4,
        "closes_at": None,
        "settles": False,
    }
    room = host.settle()
    assert [room["offers"][0][name] for name in ("deals", "no_deals", "silent", "accepted")] == [
        1,
        1,
        2,
        False,
    ]
    assert (room["prompt"], room["message"]) == (None, "Dealt: 1. Playing on: 3. Open 2 cases.")
    assert early.read()["answer"] is None

    for number in (2, 3, 4):
        host.open_round()
        assert host.move("offer")["prompt"]["number"] == number
        assert refusal(early.send("decision", deal=True)) == (409, "seat_out")
        if number == 3:
            late.answer("decision", deal=True)
        host.settle()
    assert host.room["prompt"] == {
        "number": 5,
        "answered": 0,
        "expected": 2,
        "closes_at": None,
        "settles": False,
    }
    assert refusal(keeper.send("decision", deal=True)) == (409, "wrong_phase")
    swapper.answer("swap", swap=True)
    room = host.settle()

    assert host.standings("name", "rank", "score", "outcome") == [
        ("Late", 1, 533333, "deal"),
        ("Swapper", 2, 500000, "no_deal"),
        ("Early", 3, 230157, "deal"),
        ("Keeper", None, 100000, "no_deal"),
    ]
    assert room["leaders"] == host.read("standings")["items"]
    assert (room["phase"], room["held_case"], room["fairness"]["server_seed"]) == ("finished", 7, "demo")
    assert [case["amount"] for case in room["cases"]] == DEMO_CASES
    assert refusal(keeper.send("swap", swap=True, prompt=5)) == (409, "room_finished")


def test_the_board_plays_on_when_all_have_dealt(http):
    host = demo_room(http)
    seat = host.join("Only")
    host.move("offer")
    seat.answer("decision", deal=True)
    assert host.settle()["phase"] == "open"
    host.open_round()
    assert host.move("offer")["prompt"] == {
        "number": 2,
        "answered": 0,
        "expected": 0,
        "closes_at": None,
        "settles": False,
    }


def test_a_late_tap_or_a_double_click_lands_nowhere(http):
    host = Host(http, DICE)
    seat = host.join("Slow")
    before = host.settle()
    assert refusal(seat.send("bets", prompt=1, bets=[])) == (409, "prompt_closed")
    assert (
        refusal(host.send("settle", prompt=1))
        == refusal(host.send("settle", prompt=3))
        == (409, "prompt_closed")
    )
    assert pointers(host.send("settle")) == ["/prompt"]
    assert host.read() == before


def test_a_corrected_offer_is_a_new_prompt_and_voids_the_answers(http):
    host = demo_room(http, banker="human")
    seat = host.join("Keen")
    assert host.room["turn"] == "banker"
    assert refusal(host.send("offer", amount=5)) == refusal(host.send("close", token=host.banker_token))
    host.move("offer", token=host.banker_token, amount=5000)
    seat.answer("decision", deal=True)
    assert host.move("offer", token=host.banker_token, amount=5000)["prompt"]["answered"] == 1  # a double tap
    room = host.move("offer", token=host.banker_token, amount=50, label="A hamper")
    assert (room["prompt"], seat.read()["answer"]) == (
        {"number": 2, "answered": 0, "expected": 1, "closes_at": None, "settles": False},
        None,
    )
    assert refusal(seat.send("decision", prompt=1, deal=True)) == (409, "prompt_closed")
    seat.answer("decision", deal=True)
    host.settle()
    assert host.standings("score", "label") == [(50, "A hamper")]


def test_a_move_that_names_its_round_lands_in_no_other(http):
    host, keyed = demo_room(http, banker="human"), {"headers": {"Idempotency-Key": "first"}}
    banker = {"token": host.banker_token}
    first = host.move("offer", amount=5000, round=1, **banker, **keyed)
    assert host.move("offer", amount=6000, round=1, **banker)["offer"] == 6000
    host.settle()
    for round in (1, 3):
        assert refusal(host.send("open", cases=[2, 3], round=round)) == (409, "wrong_phase")
    before = host.move("open", cases=[2, 3], round=2)

    late = host.send("offer", amount=7000, round=1, **banker)
    assert (refusal(late), late.json()["actions"]) == ((409, "wrong_phase"), ["offer"])
    assert "was for round 1, and the room is in round 2" in late.json()["detail"]
    assert ok(host.send("offer", amount=5000, round=1, **banker, **keyed)) == first
    assert refusal(host.send("offer", amount=5000, round=2, **banker, **keyed))[1] == "idempotency_key_reused"
    assert pointers(host.send("offer", amount=1, round=0, **banker)) == ["/round"]
    assert host.read() == before
    assert host.move("offer", amount=7000, round=None, **banker)["offer"] == 7000


def test_the_round_guards_a_built_in_bankers_offer_too_and_is_only_for_rooms(http):
    host, player = demo_room(http), demo_deal(http)
    assert refusal(host.send("offer", round=2)) == (409, "wrong_phase")
    assert host.move("offer", round=1)["offer"] == 230157
    assert (
        pointers(player.send("offer", round=1))
        == pointers(player.send("open", case=2, round=1))
        == ["/round"]
    )


def test_a_move_out_of_turn_is_told_the_rooms_actions(http):
    host = demo_room(http)
    assert host.move("offer") == host.move("offer")
    answer = host.send("open", case=2)
    assert (refusal(answer), answer.json()["actions"]) == ((409, "wrong_phase"), ["settle"])


def test_closing_early_gives_the_held_case_or_before_the_pick_nothing(http):
    host = demo_room(http)
    seat = host.join("Pending")
    host.move("offer")
    seat.answer("decision", deal=True)
    room = host.move("close")
    assert (room["prompt"], room["offer"], seat.read()["answer"]) == (None, None, None)
    assert host.standings("score", "outcome") == [(100000, "no_deal")]
    assert refusal(host.send("close")) == refusal(host.try_join("Late")) == (409, "room_finished")

    host = Host(http, DEAL)
    host.join("Early")
    assert host.move("close")["message"] == "The room was closed before a case was picked."
    assert host.standings("score", "rank", "outcome") == [(None, None, None)]
    assert "finished" in host.read("analysis")["advice_note"]


def test_a_rooms_analysis_is_a_lone_games(http):
    assert demo_room(http).read("analysis", wealth=5) == demo_deal(http).read("analysis", wealth=5)


def test_one_roll_settles_every_purse(http):
    host = Host(http, DICE, seed="demo", table="casino", roll_limit=3)
    lucky, broke, absent = (host.join(name) for name in ("Lucky", "Broke", "Absent"))
    answer = lucky.answer("bets", bets=[{"amount": "5", "number": 4}, {"amount": 2, "kind": "SMALL"}])[
        "answer"
    ]
    assert answer["bets"] == [
        {"amount": 5, "kind": "number", "number": 4},
        {"amount": 2, "kind": "small", "number": None},
    ]
    broke.bet(10, 6)
    assert refusal(absent.send("bets", bets=[{"amount": 11, "number": 1}])) == (409, "insufficient_funds")

    room = host.settle(client_seed="alice")
    assert room["last_roll"] == {
        "roll": 1,
        "dice": DEMO_ROLLS[0],
        "client_seed": "alice",
        "winning_bets": [{"kind": "number", "number": face, "pays": 1} for face in (1, 2, 4)]
        + [{"kind": kind, "number": None, "pays": 1} for kind in ("small", "field")],
        "won": 1,
        "lost": 1,
        "unchanged": 1,
    }
    assert room["prompt"] == {"number": 2, "answered": 0, "expected": 2, "closes_at": None, "settles": False}
    assert lucky.read()["last_roll"]["message"].endswith("1, 4, 2, you win $7. Your new bank balance is $17.")
    assert refusal(broke.send("bets", bets=[])) == (409, "seat_out")

    late = host.join("Late")
    assert [seat.read()["rank"] for seat in (lucky, absent, late, broke)] == [1, 2, 2, 4]
    late.bet(1, 6)
    lucky.answer("bets", bets=[])
    assert [host.settle()["last_roll"]["dice"] for _ in range(2)] == DEMO_ROLLS[1:]
    assert (host.room["phase"], lucky.read()["last_roll"]["roll"], absent.read()["last_roll"]) == (
        "finished",
        1,
        None,
    )
    assert host.standings("name", "score", "outcome") == [
        ("Lucky", 17, "roll_limit"),
        ("Late", 12, "roll_limit"),
        ("Broke", 0, "broke"),
        ("Absent", 10, "roll_limit"),
    ]


def test_closing_the_table_makes_those_still_in_quit(http):
    host = Host(http, DICE)
    seat = host.join("Pending")
    assert pointers(seat.send("bets", bets=[{"amount": 1, "kind": "big"}])) == ["/bets/0/kind"]
    seat.bet(10, 1)
    host.move("close")
    assert host.standings("score", "outcome") == [(10, "quit")]


@pytest.mark.parametrize(
    ("fields", "limit"), [({}, 1000), ({"max_seats": 10_000}, 100), ({"max_seats": 1001}, 999)]
)
def test_the_roll_limit_is_the_most_that_the_seats_allow(http, fields, limit):
    assert Host(http, DICE, **fields).room["roll_limit"] == limit
    assert pointers(http.post(f"{DICE}/rooms", json={**fields, "roll_limit": limit + 1})) == ["/roll_limit"]


def test_a_seats_answer_is_checked_in_the_contracts_order(http):
    apart, host = Host(http, DICE, mode="apart"), Host(http, DICE, seed="demo")
    elsewhere, seat = apart.join("A"), host.join("A")
    apart.move("close")
    assert refusal(elsewhere.send("bets", bets=[])) == (409, "wrong_mode")
    assert refusal(http.post(f"{DICE}/rooms/{'0' * 32}/bets", json={"prompt": 1, "bets": []})) == (
        404,
        "room_not_found",
    )
    assert refusal(http.post(f"{host.path}/bets", json={"prompt": 9, "bets": []})) == (401, "token_required")
    for token in (elsewhere.token, host.token):
        assert refusal(host.send("bets", token=token, prompt=9, bets=[])) == (403, "wrong_token")
    assert refusal(host.send("settle", token=seat.token, prompt=1)) == (403, "wrong_token")
    seat.bet(10, 6)
    host.settle(client_seed="alice")
    assert refusal(seat.send("bets", prompt=1, bets=[])) == (409, "prompt_closed")
    ok(host.send("close"))
    assert refusal(seat.send("bets", prompt=1, bets=[])) == (409, "room_finished")


def test_a_settle_publishes_every_counted_answer_and_no_void_one(http):
    host = demo_room(http, banker="human")
    seats = [host.join(f"Seat {number}") for number in range(1, 55)]
    host.move("offer", token=host.banker_token, amount=1)
    seats[0].answer("decision", deal=True)
    host.move("offer", token=host.banker_token, amount=2)
    for seat in seats[1:]:
        seat.answer("decision", deal=False)
    ok(host.send("seats/2/token"))
    ok(host.delete("/seats/3"), 204)
    host.settle()
    ok(host.delete("/seats/4"), 204)
    [settle] = [event for event in host.read("transcript")["events"] if event["type"] == "settle"]
    assert settle["answers"] == {str(number): {"deal": False} for number in range(4, 55)}


def test_once_everyone_has_dealt_the_room_asks_nothing(http):
    host = Host(http, DEAL, prizes=[10, 10, 10, 10], rounds=[1, 1], swap=True)
    seat = host.join("Red")
    host.move("pick", case=1)
    host.open_round()
    assert host.move("offer")["message"] == "The banker offers $10. Deal or no deal?"
    seat.answer("decision", deal=True)
    host.settle()
    host.open_round()
    assert host.move("offer")["message"] == "Everyone has dealt. The banker would have offered $10."
    assert host.settle()["message"] == "Everyone has dealt. The last two cases are the room's, 1, and 4."
