from functools import partial

import pytest

from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, all_at_once, demo_deal, pointers, refusal


@pytest.fixture
def http(http_on_each_database):
    return http_on_each_database


def key(text):
    return {"Idempotency-Key": text}


def test_a_retry_gets_the_first_answer_however_far_the_game_has_gone(http):
    player = Player(http, DICE, balance=100)
    first = player.send("bets", amount=5, number=4, headers=key("a"))
    player.move("bets", amount=1, number=1)
    player.move("quit")
    again = player.send("bets/", content='{"number": "4", "kind": null, "amount": 5.0}', headers=key('"a"'))
    assert (again.content, again.headers["ETag"]) == (first.content, '"1"')
    assert again.headers["Idempotent-Replayed"] == "true"
    assert "Idempotent-Replayed" not in first.headers
    assert player.read()["rolls"] == 2


def test_a_key_cannot_be_used_for_another_request(http):
    player = Player(http, DICE, balance=100)
    player.move("bets", amount=5, number=4, headers=key("a"))
    assert refusal(player.send("bets", amount=6, number=4, headers=key("a"))) == (
        422,
        "idempotency_key_reused",
    )
    assert refusal(player.send("quit", headers=key("a"))) == (422, "idempotency_key_reused")


def test_a_refusal_is_not_remembered(http):
    player = Player(http, DICE)
    assert player.send("bets", amount=11, number=4, headers=key("a")).status_code == 409
    assert player.move("bets", amount=1, number=4, headers=key("a"))["rolls"] == 1


def test_a_key_belongs_to_one_game_and_one_role(http):
    for _ in range(2):
        player = demo_deal(http, banker="human")
        player.move("offer", token=player.banker_token, amount=5, headers=key("a"))
        assert player.move("decision", deal=True, headers=key("a"))["result"]["winnings"] == 5


def test_a_late_retry_of_a_repeated_offer_does_not_fetch_the_next_one(http):
    player = demo_deal(http)
    player.move("offer")
    repeated = player.move("offer", headers=key("a"))
    player.move("decision", deal=False)
    player.open_round()
    assert player.move("offer", headers=key("a")) == repeated
    assert player.read()["phase"] == "offer"


def test_every_move_of_a_whole_game_is_replayed_as_it_was_answered(http):
    player, first_answers = Player(http, DEAL, prizes=[1, 2, 3, 4], banker="human", swap=True), []
    banker = {"token": player.banker_token}
    moves = [
        ("pick", {"case": 1}),
        ("open", {"case": 2}),
        ("offer", {"amount": 1, "label": "A bun", **banker}),
    ]
    moves += [("offer", {"amount": 2, **banker}), ("decision", {"deal": False}), ("open", {"case": 3})]
    moves += [("offer", {"amount": 3, **banker}), ("decision", {"deal": False}), ("swap", {"swap": True})]
    for number, (action, fields) in enumerate(moves):
        first_answers.append(player.move(action, **fields, headers=key(str(number))))
    again = [player.move(action, **fields, headers=key(str(n))) for n, (action, fields) in enumerate(moves)]
    assert again == first_answers


def test_keys_that_change_nothing_are_small_and_stop_at_1000(start_app, database_url):
    player = Player(start_app(database_url), DEAL, prizes=[{"amount": 1, "label": "x" * 100}] * 100)
    player.move("pick", case=1)
    player.open_round()
    player.move("offer", headers=key("made"))
    player.move("offer", headers=key("first"))
    assert sql(database_url, "SELECT no_op_keys FROM games") == [(1,)]
    sql(database_url, "UPDATE games SET no_op_keys = 999")
    player.move("offer", headers=key("last"))
    assert refusal(player.send("offer", headers=key("one too many"))) == (409, "limit_reached")
    assert player.move("offer") == player.move("offer", headers=key("first"))
    player.move("decision", deal=True, headers=key("a real move"))
    assert sql(database_url, "SELECT max(length(snapshot)) FROM receipts")[0][0] < 600


def test_simultaneous_retries_make_one_move(http):
    player = Player(http, DICE, balance=100)
    answers = all_at_once([partial(player.send, "bets", amount=1, number=1, headers=key("a"))] * 20)
    assert len({answer.content for answer in answers}) == 1
    assert sum("Idempotent-Replayed" in answer.headers for answer in answers) == 19
    assert player.read()["version"] == 1


def test_creation_ignores_the_key(http):
    assert len({http.post(f"{DEAL}/games", headers=key("a")).json()["token"] for _ in range(2)}) == 2


def test_a_key_has_1_to_255_characters(sqlite_server):
    player = Player(sqlite_server.http, DICE)
    for bad in ("", '""', "k" * 256):
        assert pointers(player.send("quit", headers=key(bad))) == ["/Idempotency-Key"]
    assert player.move("quit", headers=key(b'"' + b"\xe9" * 255 + b'"'))["version"] == 1


@pytest.mark.parametrize(
    ("tag", "status"),
    [
        ('"0-gzip"', 200),
        ('"0-zstd"', 200),
        ('W/"0-br"', 200),
        ('"1-gzip"', 412),
        ('"0-1"', 412),
        ('"0"', 200),
        ('W/"0"', 200),
        ('"7", "0"', 200),
        ("*", 200),
        ('"1"', 412),
        ("x", 412),
    ],
)
def test_if_match(http, tag, status):
    assert Player(http, DICE).send("quit", headers={"If-Match": tag}).status_code == status


def test_an_unchanged_game_is_a_304(http):
    player = Player(http, DICE)
    unchanged = http.get(player.path, headers={"If-None-Match": player.get().headers["ETag"]})
    assert (unchanged.status_code, unchanged.content, unchanged.headers["ETag"]) == (304, b"", '"0"')
    player.move("quit")
    assert http.get(player.path, headers={"If-None-Match": '"0"'}).headers["ETag"] == '"1"'
