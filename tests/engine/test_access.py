import json
from datetime import UTC, datetime

import pytest

from dealordice.cases.prizes import Prize
from dealordice.deal.formats import choose_board
from dealordice.deal.rules import Game
from dealordice.fairness import Seeds
from tests.support.playing import DEAL, DEMO_CASES, DICE, Player, pointers, refusal, watching


@pytest.fixture
def http(http_on_each_database):
    return http_on_each_database


def test_creating_a_game_gives_its_place_and_its_token_once(http):
    answer = http.post(f"{DICE}/games")
    game = answer.json()
    assert (answer.status_code, answer.headers["Location"]) == (201, f"{DICE}/games/{game['id']}")
    assert len(bytes.fromhex(game["id"])) == 16
    assert game.pop("token")
    assert http.get(answer.headers["Location"]).json() == game
    assert abs(datetime.fromisoformat(game["created_at"]) - datetime.now(UTC)).total_seconds() < 600


def test_a_move_needs_this_games_token(http):
    player, other = Player(http, DICE), Player(http, DICE)
    for headers in ({}, {"Authorization": "Bearer"}, {"Authorization": f"Basic {player.token}"}):
        answer = http.post(f"{player.path}/quit", headers=headers)
        assert refusal(answer) == (401, "token_required")
        assert answer.headers["WWW-Authenticate"] == "Bearer"
    assert refusal(player.send("quit", token=other.token)) == (403, "wrong_token")
    assert refusal(player.send("quit", headers={"Authorization": b"Bearer \xff"})) == (403, "wrong_token")
    assert player.move("quit", headers={"Authorization": f"bearer  {player.token}"})["version"] == 1


def test_a_token_can_be_checked_without_a_move(http):
    def role(player, token):
        return http.get(f"{player.path}/role", headers={"Authorization": f"Bearer {token}"})

    deal, dice = Player(http, DEAL, banker="human"), Player(http, DICE)
    dice.move("quit")
    for player, token, name in (
        (deal, deal.token, "player"),
        (deal, deal.banker_token, "banker"),
        (dice, dice.token, "player"),
    ):
        answer = role(player, token)
        assert (answer.json(), answer.headers["Cache-Control"]) == ({"role": name}, "no-store")
        assert refusal(role(player, token[:-1])) == (403, "wrong_token")
        assert refusal(player.get("role")) == (401, "token_required")
        assert player.read() == player.game
    assert refusal(role(dice, deal.token)) == (403, "wrong_token")


@pytest.mark.parametrize("game_id", ["0" * 32, "undefined", "%00", "%ED%A0%80", "x" * 5000])
def test_an_unknown_or_malformed_id_is_a_404(http, game_id):
    for part in ("", "/role", "/board", "/events", "/transcript", "/stream", "/analysis"):
        assert refusal(http.get(f"{DEAL}/games/{game_id}{part}")) == (404, "game_not_found")
    assert refusal(http.post(f"{DEAL}/games/{game_id}/offer")) == (404, "game_not_found")
    assert refusal(http.delete(f"{DEAL}/games/{game_id}")) == (404, "game_not_found")


def test_a_game_is_found_only_under_its_own_kind(http):
    assert refusal(http.get(f"{DEAL}/games/{Player(http, DICE).game['id']}")) == (404, "game_not_found")


def test_checks_run_in_order_form_game_token_replay_version_rules(http):
    player = Player(http, DEAL)
    used, stale = {"Idempotency-Key": "first"}, {"If-Match": '"0"'}
    player.move("pick", case=1, headers=used)
    assert pointers(http.post(f"{DEAL}/games/nothing/pick", json={"case": "x"})) == ["/case"]
    assert refusal(http.post(f"{DEAL}/games/nothing/pick", json={"case": 1})) == (404, "game_not_found")
    assert refusal(player.send("pick", case=1, token="wrong", headers=used | stale)) == (403, "wrong_token")
    assert player.send("pick", case=1, headers=used | stale).status_code == 200
    assert refusal(player.send("pick", case=1, headers=stale)) == (412, "version_mismatch")
    assert refusal(player.send("pick", case=1)) == (409, "wrong_phase")


def test_the_player_can_delete_a_game(http):
    player = Player(http, DICE)
    player.move("quit", headers={"Idempotency-Key": "k"})
    assert refusal(http.delete(player.path)) == (401, "token_required")
    assert refusal(player.delete(**{"If-Match": '"0"'})) == (412, "version_mismatch")
    assert player.delete().status_code == 204
    for answer in (player.get(), player.get("events"), player.delete()):
        assert refusal(answer) == (404, "game_not_found")


def test_games_that_differ_only_in_closed_cases_look_the_same(sqlite_server):
    http = sqlite_server.http
    rules = choose_board(None, None)

    def first_three(seed):
        return Game(rules, Seeds.create(seed)).pick(7, "alice").state.layout[:3]

    twin = next(seed for seed in map(str, range(100_000)) if first_three(seed) == first_three("demo"))

    def all_that_shows(seed):
        player = Player(http, DEAL, seed=seed)
        seen = [
            player.game,
            player.move("pick", case=7, client_seed="alice"),
            player.move("open", cases=[1, 2, 3]),
        ]
        seen += [player.read("analysis"), player.move("offer"), player.move("decision", deal=False)]
        seen += [player.send("open", case=case).json() for case in (1, 7, 11)]
        seen += [player.read("events"), player.read("transcript"), player.get("board").text]
        with watching(http, player.path) as messages:
            seen.append(next(messages))
        varying = {"id", "created_at", "updated_at", "at", "commitment"}
        shown = json.loads(json.dumps(seen), object_hook=lambda o: {k: o[k] for k in o.keys() - varying})
        return shown, [case["amount"] for case in player.refuse_every_offer()["cases"]]

    (first, first_cases), (second, second_cases) = all_that_shows("demo"), all_that_shows(twin)
    assert first_cases == DEMO_CASES != second_cases
    assert first == second


def test_the_board_does_not_tell_which_of_two_equal_prizes_was_drawn():
    rules = choose_board(None, [Prize(5)] * 4)
    for seed in "abcdefgh":
        game = Game(rules, Seeds.create(seed)).pick(1).state.open([2]).state
        assert [in_play for _, in_play in game.board()] == [False, True, True, True]
