import json

import pytest

from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, demo_deal, refusal

ORIGIN = {"Origin": "https://front.example"}


def test_unknown_paths_and_methods_are_problems_too(http):
    for path in (
        "/nothing",
        "/assets/nothing.js",
        "/assets/%2e%2e/index.html",
        "/assets/%00",
        "/problems/nothing",
    ):
        assert refusal(http.get(path)) == (404, "not_found")
    assert refusal(http.get(f"{DEAL}/games")) == (405, "method_not_allowed")  # No route lists games.
    answer = http.put(Player(http, DEAL).path)
    assert (refusal(answer), answer.headers["Allow"]) == ((405, "method_not_allowed"), "DELETE, GET")


@pytest.mark.parametrize("path", ["/", "/assets/main.js", "/docs", "/docs/assets/swagger-ui.css"])
def test_a_page_says_which_methods_it_takes(http, path):
    answer = http.post(path)
    assert (refusal(answer), answer.headers["Allow"]) == ((405, "method_not_allowed"), "GET, HEAD")


def test_no_cache_may_keep_a_game_or_the_page(http):
    path = Player(http, DEAL).path
    parts = ("", "/board", "/events", "/transcript", "/transcript.csv", "/analysis", "0")
    for url in (*(path + part for part in parts), "/", "/assets/main.js", f"{DEAL}/bankers"):
        assert http.get(url).headers["Cache-Control"] == "no-cache", url


def test_the_pages_files_have_their_types_whatever_the_machine_says(http, monkeypatch):
    monkeypatch.setattr("starlette.responses.guess_type", lambda _: ("text/plain", None))
    expected = {"/": "text/html", "/assets/main.js": "text/javascript", "/assets/icon.svg": "image/svg+xml"}
    expected |= {
        "/assets/styles/base.css": "text/css",
        "/docs/assets/swagger-ui-bundle.js": "text/javascript",
    }
    assert {path: http.get(path).headers["Content-Type"].split(";")[0] for path in expected} == expected


@pytest.mark.parametrize("prefix", ["", "/games"], ids=["stripped", "passed on"])
def test_every_path_that_is_written_is_under_the_root_path(start_app, prefix):
    http = start_app(root_path="/games")
    created = http.post(f"{prefix}{DICE}/games")
    assert created.headers["Location"] == f"/games{DICE}/games/{created.json()['id']}"
    problem = http.get(f"{prefix}/nothing").json()
    assert (problem["type"], "/games/docs" in problem["detail"]) == ("/games/problems/not_found", True)
    assert http.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": "/games"}]
    assert http.get(f"{prefix}/assets/main.js").status_code == http.get(f"{prefix}/").status_code == 200
    assert http.get("/games").headers["Location"] == "/games/"


def test_an_errors_type_explains_it(http):
    problem = Player(http, DEAL).send("offer").json()
    assert http.get(problem["type"]).text.startswith("409 Wrong phase (wrong_phase)\n\nThe game is waiting")


def test_head_answers_as_get_does_and_even_a_stream_frees_the_connection(sqlite_server):
    http = sqlite_server.http
    path = Player(http, DICE).path
    assert http.head(f"{path}/stream").status_code == 200
    answer = http.head(path)
    assert (answer.status_code, answer.headers["ETag"], answer.content) == (200, '"0"', b"")


def test_a_page_on_another_origin_may_move_and_read_the_headers(http):
    asking = {
        "Access-Control-Request-Method": "DELETE",
        "Access-Control-Request-Headers": "authorization,if-match",
    }
    preflight = http.options(f"{DICE}/games/any", headers=ORIGIN | asking)
    assert (preflight.status_code, preflight.headers["Access-Control-Allow-Headers"]) == (
        200,
        "authorization,if-match",
    )
    for answer in (
        http.post(f"{DICE}/games", headers=ORIGIN),
        http.post(f"{DICE}/games", content="{", headers=ORIGIN),
    ):
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
        exposed = answer.headers["Access-Control-Expose-Headers"].split(", ")
        assert {"ETag", "Location", "Retry-After", "Idempotent-Replayed"} <= set(exposed)


@pytest.mark.slow
def test_a_bug_is_a_500_with_cors_and_nothing_secret_is_logged_or_stored(serve, database_url):
    server = serve(database_url=database_url, api_key="the-api-key")
    http = server.http
    http.headers["X-API-Key"] = "the-api-key"
    finished, broken = demo_deal(http, banker="human"), Player(http, DICE, seed="the-secret-seed")
    finished.finish()
    http.get(f"/{finished.token}?token={finished.token}")
    http.get(f"{DEAL}/games/{finished.token}")
    sql(database_url, "UPDATE games SET snapshot = replace(snapshot, 'balance', 'damaged')")

    answer = broken.send("quit", headers=ORIGIN | {"X-Request-Id": "from-the-proxy"})
    assert refusal(answer) == (500, "internal_error")
    assert (answer.headers["Access-Control-Allow-Origin"], answer.headers["X-Request-Id"]) == (
        "*",
        "from-the-proxy",
    )
    assert "snapshot" not in answer.text
    server.stop()

    lines = [json.loads(line) for line in server.log().splitlines()]
    request, bug = [line for line in lines if line.get("request_id") == "from-the-proxy"]
    assert (request["route"], request["status"]) == (f"{DICE}/games/{{id}}/quit", 500)
    assert "snapshot is damaged" in bug["exception"]
    tokens = [finished.token[:8], finished.banker_token, broken.token]
    for secret in (*tokens, "the-secret-seed", "demo", "the-api-key", finished.game["id"]):
        assert secret not in server.log()
    assert not any(token in str(sql(database_url, "SELECT * FROM games")) for token in tokens[1:])
