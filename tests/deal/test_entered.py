"""Real boxes: whoever opens a case says what it has."""

import pytest

from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.engine.mismatch import Mismatch
from dealordice.engine.verify import verify
from dealordice.rooms.verify import verify as verify_room
from tests.support.playing import DEAL, Player, demo_deal, pointers, refusal
from tests.support.rooms import Host, bearer, ok

BOARD = {"prizes": [10, 20, 30, 100, 240], "rounds": [2, 1], "swap": True, "draws": "entered"}


def picked(http, **fields):
    player = Player(http, DEAL, **BOARD | fields)
    player.move("pick", case=5)
    return player


def amounts(view):
    return [case["amount"] for case in view["cases"]]


def test_a_game_from_the_pick_to_the_reveal(http):
    player = picked(http)
    assert (player.game["draws"], player.game["actions"]) == ("entered", ["open", "correct"])
    assert player.move("open", case=1, amount=240)["actions"] == ["open", "undo", "correct"]
    player.move("open", cases=[2], amount=10)
    assert (player.move("offer")["offer"], player.game["actions"]) == (50, ["decision", "undo", "correct"])
    assert player.move("decision", deal=False)["actions"] == ["open", "correct"]
    player.move("open", case=3, amount=20)
    player.move("offer")
    player.move("decision", deal=False)
    game = player.move("swap", swap=True)
    assert (game["phase"], game["actions"], game["result"], game["held_case"]) == (
        "reveal",
        ["reveal", "correct"],
        None,
        4,
    )
    assert refusal(player.send("reveal", amount=20)) == (409, "prize_unavailable")
    game = player.move("reveal", amount=100)
    assert (amounts(game), game["result"]["winnings"], game["result"]["other_amount"]) == (
        [240, 10, 20, 100, 30],
        100,
        30,
    )
    assert game["fairness"] == {
        "algorithm": "none",
        "commitment": "",
        "client_seed": None,
        "server_seed": None,
        "seeded": False,
    }

    transcript = player.read("transcript")
    assert transcript["events"][0]["client_seed"] == ""
    with pytest.raises(Mismatch, match="--entered"):
        verify(KINDS, transcript)
    with pytest.raises(Mismatch, match="commitment"):
        verify(KINDS, transcript, "0" * 64, entered=True)
    assert verify(KINDS, transcript, entered=True).moves == 10
    transcript["events"][3]["amount"] = 51
    with pytest.raises(Mismatch, match=r"events\[3\].amount"):
        verify(KINDS, transcript, entered=True)


def test_after_an_early_deal_the_other_closed_cases_stay_unknown(http):
    player = picked(http)
    for case, amount in ((1, 240), (2, 10)):
        player.move("open", case=case, amount=amount)
    player.move("offer")
    assert player.move("decision", deal=True)["phase"] == "reveal"
    game = player.move("reveal", amount=20)
    assert (amounts(game), game["result"]["verdict"]) == ([240, 10, None, None, 20], "won")
    assert "[5: $20]" in player.get("board").text
    assert refusal(player.send("undo", case=2)) == (409, "game_finished")


@pytest.mark.parametrize(
    ("labels", "said", "expected"),
    [
        ((None, "Cake"), None, None),
        ((None, "Cake"), "Cake", "Cake"),
        (("Cake", "Cake"), None, "Cake"),
        (("Cake", "Wine"), None, 422),
        (("Cake", "Wine"), "Beer", 409),
    ],
)
def test_a_label_chooses_between_prizes_of_one_amount(http, labels, said, expected):
    player = picked(http, prizes=[1, 2, 3, *({"amount": 20, "label": label} for label in labels)])
    answer = player.send("open", case=1, amount=20, label=said)
    assert (answer.json()["cases"][0]["label"] if answer.is_success else answer.status_code) == expected


def test_bad_input_is_named_and_changes_nothing(http):
    player = picked(http)
    assert refusal(player.send("undo", case=1)) == (409, "case_unavailable")
    player.move("open", case=1, amount=240)
    for amount in (240, 7):
        assert refusal(player.send("open", case=2, amount=amount)) == (409, "prize_unavailable")
    assert pointers(player.send("open", case=2)) == ["/amount"]
    assert (
        pointers(player.send("open", cases=[2, 3], amount=10))
        == pointers(player.send("open", case=2, label="x"))
        == [""]
    )
    assert refusal(player.send("undo", case=2)) == (409, "case_unavailable")
    assert refusal(player.send("reveal", amount=10)) == (409, "wrong_phase")
    assert player.read() == player.game

    assert pointers(http.post(f"{DEAL}/games", json={"draws": "entered", "seed": "x"})) == ["/seed"]
    assert pointers(Player(http, DEAL, draws="Entered").send("pick", case=1, client_seed="x")) == [
        "/client_seed"
    ]
    drawn = demo_deal(http, rounds=[4])
    assert (
        pointers(drawn.send("open", case=2, amount=100))
        == pointers(drawn.send("reveal", amount=1))
        == ["/amount"]
    )
    assert refusal(drawn.send("undo", case=5)) == (409, "wrong_phase")


def test_a_game_takes_100_undos(http):
    player = picked(http)
    for _ in range(100):
        player.move("open", case=1, amount=10)
        player.move("undo", case=1)
    assert player.move("open", case=1, amount=10)["actions"] == ["open", "correct"]
    assert refusal(player.send("undo", case=1)) == (409, "limit_reached")


def room_at_the_offer(http, names, **fields):
    host = Host(http, DEAL, **BOARD | fields)
    seats = [host.join(name) for name in names]
    host.move("pick", case=5)
    for case, amount in ((1, 240), (2, 10)):
        host.move("open", case=case, amount=amount)
    host.move("offer", token=host.banker_token, **({"amount": 50} if host.banker_token else {}))
    return host, seats


def test_an_undo_in_a_room_voids_the_answers_and_a_stale_offer_is_refused(http_on_each_database):
    host, [seat] = room_at_the_offer(http_on_each_database, ["Red"], banker="human")
    assert host.room["actions"] == ["settle", "undo", "correct"]
    seat.answer("decision", deal=True)
    room = host.move("undo", case=2)
    assert (room["phase"], room["offers"], room["prompt"], seat.read()["answer"]) == ("open", [], None, None)
    host.move("open", case=3, amount=100)
    offer = {"token": host.banker_token, "amount": 50, "round": 1}
    assert refusal(host.send("offer", opened=[1, 2], **offer)) == (409, "wrong_phase")
    assert host.move("offer", opened=[3, 1], **offer)["prompt"] | {"closes_at": 0} == {
        "number": 2, "answered": 0, "expected": 1, "closes_at": 0, "settles": False,
    }  # fmt: skip
    host.settle()
    host.move("close")
    assert host.standings("score", "outcome") == [(None, None)]
    verify_room(ROOM_KINDS, host.read("transcript"), entered=True)


def test_those_who_never_dealt_score_at_the_reveal_as_they_kept_or_swapped(http_on_each_database):
    host, (dealer, keeper, swapper) = room_at_the_offer(
        http_on_each_database, ["Dealer", "Keeper", "Swapper"]
    )
    dealer.answer("decision", deal=True)
    host.settle()
    host.move("open", case=3, amount=20)
    host.move("offer")
    keeper.answer("decision", deal=False)
    host.settle()
    swapper.answer("swap", swap=True)
    assert (host.settle()["actions"], host.standings("score")) == (
        ["reveal", "correct"],
        [(50,), (None,), (None,)],
    )
    assert refusal(host.send("autopilot", on=True)) == (409, "wrong_mode")
    assert amounts(host.move("reveal", amount=30)) == [240, 10, 20, 100, 30]
    assert host.standings("name", "rank", "score") == [
        ("Swapper", 1, 100),
        ("Dealer", 2, 50),
        ("Keeper", 3, 30),
    ]
    assert [item["swap"] for item in host.read("review")["items"]] == ["swap", None, "silent"]
    with pytest.raises(Mismatch, match="--entered"):
        verify_room(ROOM_KINDS, host.read("transcript"))
    verify_room(ROOM_KINDS, host.read("transcript"), entered=True)
    assert host.rematch().room["draws"] == "entered"


def test_a_room_that_plays_apart_is_always_locked_and_a_deal_scores_at_once(http):
    host = Host(http, DEAL, mode="apart", locked=False, **BOARD)
    assert refusal(host.try_join("Stranger")) == (409, "room_locked")
    assert refusal(host.send("lock", locked=False)) == (409, "wrong_mode")
    seat = host.join("Red", headers=bearer(host.token))
    player = seat.start_game()
    player.move("pick", case=5)
    for case, amount in ((1, 240), (2, 10)):
        player.move("open", case=case, amount=amount)
    player.move("offer")
    assert player.move("decision", deal=True)["phase"] == "reveal"
    assert host.standings("score", "outcome") == [(50, "deal")]
    review = ok(http.get(f"{host.path}/seat/review", headers=bearer(seat.token)))
    assert ([made["choice"] for made in review["decisions"]], review["note"]) == (["deal"], None)
    host.move("close")
    with pytest.raises(Mismatch, match="--entered"):
        verify_room(ROOM_KINDS, host.read("transcript"))
    verify_room(ROOM_KINDS, host.read("transcript"), entered=True)
    player.move("reveal", amount=20)
    verify_room(ROOM_KINDS, host.read("transcript"), entered=True)
