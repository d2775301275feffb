from tests.support.playing import DEAL, DICE, Player, pointers, refusal
from tests.support.rooms import Host, ok


def test_a_seats_game_is_an_ordinary_one_with_the_rooms_rules(http):
    host = Host(
        http, DEAL, mode=" Apart", prizes=[1, 2, {"amount": 9, "label": "Cake"}], banker="human", title="Fête"
    )
    first, second = host.join("First"), host.join("Second")
    assert [host.room[name] for name in ("phase", "actions", "turn", "prompt", "fairness")] == [
        "play",
        [],
        None,
        None,
        None,
    ]
    player, other = first.start_game(), second.start_game()
    game = player.game
    assert (game["title"], game["player"], game["room"], game["rules"]) == (
        "Fête",
        "First",
        host.path,
        host.room["rules"],
    )
    assert game["fairness"]["commitment"] != other.game["fairness"]["commitment"]
    assert Player(http, DEAL).game["room"] is None

    again = host.send("games", token=first.token)
    assert (ok(again)["id"], again.headers["Location"]) == (game["id"], player.path)
    assert (
        refusal(player.delete())
        == refusal(player.send("pick", case=1, token=second.token))
        == (403, "wrong_token")
    )

    player.move("pick", case=1)
    player.open_round()
    player.move("offer", token=host.banker_token, amount=4, label="A bun")
    assert host.standings("score") == [(None,), (None,)]
    player.move("decision", deal=True)
    assert host.standings("name", "rank", "score", "label", "outcome", "game") == [
        ("First", 1, 4, "A bun", "deal", player.path),
        ("Second", None, None, None, None, other.path),
    ]


def test_a_dice_score_is_the_balance_so_far_until_the_room_closes(http):
    host = Host(http, DICE, mode="apart", balance=100, roll_limit=2)
    seat, idle = host.join("Keen"), host.join("Idle")
    assert seat.read()["score"] is None
    player = seat.start_game()
    assert (seat.read()["score"], seat.read()["rank"]) == (100, 1)
    balance = player.move("bets", amount=5, number=1)["balance"]
    assert host.standings("score") == [(balance,), (None,)]

    closed = host.move("close")
    assert refusal(host.send("games", token=idle.token)) == (409, "room_finished")
    assert player.move("bets", amount=5, number=1)["result"]["outcome"] == "roll_limit"
    assert host.standings("score", "outcome") == [(balance, None), (None, None)]
    assert host.read()["version"] > closed["version"]


def test_the_projector_follows_the_featured_game_or_else_the_last_to_move(http):
    host = Host(http, DICE, mode="apart", balance=100)
    one, two, three = (host.join(name) for name in "ABC")
    assert host.read()["featured_game"] is None
    first, second = one.start_game(), two.start_game()
    assert host.read()["featured_game"] == second.path
    first.move("bets", amount=1, number=1)
    assert host.read()["featured_game"] == first.path

    assert host.move("feature", number=2)["featured_game"] == second.path
    first.move("bets", amount=1, number=1)
    assert host.read()["featured_game"] == second.path
    assert host.move("feature", number=3)["featured_game"] is None
    assert three.start_game().path == host.read()["featured_game"]
    assert refusal(host.send("feature", number=4)) == (404, "seat_not_found")
    ok(host.delete("/seats/3"), 204)
    assert host.read()["featured_game"] == first.path
    assert host.move("feature", number=None)["featured_seat"] is None


def test_a_new_token_and_a_removal_reach_the_seats_game(http):
    host = Host(http, DICE, mode="apart")
    player = host.join("Lost").start_game()
    token = ok(host.send("seats/1/token"))["token"]
    assert refusal(player.send("quit")) == (403, "wrong_token")
    player.move("quit", token=token)
    ok(host.delete("/seats/1"), 204)
    assert refusal(player.get()) == (404, "game_not_found")


def test_each_mode_refuses_the_others_moves(http):
    apart, together = Host(http, DEAL, mode="apart"), Host(http, DEAL)
    for answer in (
        apart.send("pick", case=1),
        apart.send("settle", prompt=1),
        apart.get("analysis"),
        together.send("feature", number=1),
        together.send("games", token=together.join("A").token),
    ):
        assert refusal(answer) == (409, "wrong_mode")
    assert pointers(http.post(f"{DEAL}/rooms", json={"mode": "apart", "seed": "demo"})) == ["/seed"]
    assert pointers(http.post(f"{DEAL}/rooms", json={"player": "A"})) == ["/player"]
