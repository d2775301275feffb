import os

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.commands import complaint
from tests.support.databases import sql
from tests.support.playing import DEAL, DICE, Player, refusal, watching
from tests.support.processes import eventually, free_port


def create(http, forwarded_for):
    return http.post(f"{DICE}/games", headers={"X-Forwarded-For": forwarded_for})


@pytest.mark.slow
def test_the_api_key_guards_creation_and_free_analysis_only(serve):
    http = serve(api_key="sésame").http
    for path in (f"{DEAL}/games", f"{DICE}/games", f"{DEAL}/analysis", f"{DICE}/analysis"):
        for headers in ({}, {"X-API-Key": "wrong"}):
            assert refusal(http.post(path, headers=headers)) == (401, "api_key_required")
    created = http.post(f"{DEAL}/games", headers={"X-API-Key": "sésame".encode()})
    player = Player.resume(http, created.headers["Location"], created.json()["token"])
    assert player.read("analysis")["mean"] == 188660.1
    assert player.finish()["phase"] == "finished"


@pytest.mark.slow
def test_creation_is_limited_and_no_proxy_is_believed_unasked(serve):
    http = serve(creates_per_minute=2).http
    player = Player(http, DICE)
    assert create(http, "192.0.2.1").status_code == 201
    answer = create(http, "192.0.2.2")
    assert refusal(answer) == (429, "rate_limited")
    assert 1 <= int(answer.headers["Retry-After"]) <= 60
    assert player.move("quit")["version"] == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("proxies", "statuses"),
    [("192.0.2.9, 127.0.0.0/8", [201, 201, 429, 429]), ("192.0.2.9", [201, 429, 429, 429])],
)
def test_the_limit_sees_the_client_behind_a_named_proxy_only(serve, proxies, statuses):
    http = serve(creates_per_minute=1, trusted_proxies=proxies).http
    # The last is a client who forges the header, to which the proxy adds the true address.
    senders = ["192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.3, 192.0.2.1"]
    assert [create(http, sender).status_code for sender in senders] == statuses


@pytest.mark.slow
def test_origins_can_be_named_the_page_removed_and_a_misspelling_is_noticed(serve):
    server = serve(cors_origins="https://A.example/, https://b.example", web="false", apikey="oops")

    def allowed(origin):
        return server.http.get("/healthz", headers={"Origin": origin}).headers.get(
            "Access-Control-Allow-Origin"
        )

    assert [allowed("https://a.example"), allowed("https://c.example")] == ["https://a.example", None]
    assert [server.http.get(path).status_code for path in ("/", "/assets/main.js", "/docs")] == [
        404,
        404,
        200,
    ]
    assert "DEALORDICE_APIKEY is not a setting" in server.log()


@pytest.mark.slow
def test_old_games_go_only_when_retention_is_set(start_app, serve, database_url):
    http = start_app(database_url)
    old = Player(http, DICE)
    sql(database_url, "UPDATE games SET updated_at = '2020-01-01T00:00:00.000Z'")
    recent = Player(http, DICE)
    assert serve(database_url=database_url, retention_days="").http.get(old.path).status_code == 200
    start_app(database_url, retention_days=30)
    eventually(lambda: old.get().status_code == 404)
    assert recent.read() == recent.game


@pytest.mark.slow
def test_metrics_add_up_over_workers(serve):
    server = serve(workers=2)
    eventually(lambda: server.log().count("Application startup complete") == 2)
    for _ in range(20):
        server.http.post(f"{DICE}/games", headers={"Connection": "close"})
    with watching(server.http, Player(server.http, DICE).path):
        families = text_string_to_metric_families(server.http.get("/metrics").text)
    samples = {
        (s.name, s.labels.get("route"), s.labels.get("le")): s.value for f in families for s in f.samples
    }
    assert samples["dealordice_requests_total", f"{DICE}/games", None] == 21
    assert samples["dealordice_request_seconds_bucket", f"{DICE}/games", "+Inf"] == 21
    assert samples["dealordice_open_streams", None, None] == 1
    assert server.stop() == 0


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"max_streams": "many"}, "DEALORDICE_MAX_STREAMS"),
        ({"retention_days": 0}, "DEALORDICE_RETENTION_DAYS"),
        ({"cors_origins": "front.example"}, "DEALORDICE_CORS_ORIGINS"),
        ({"trusted_proxies": "nginx"}, "DEALORDICE_TRUSTED_PROXIES"),
        ({"database_url": "mysql://user:hunter2@localhost/games"}, "DEALORDICE_DATABASE_URL"),
        ({"database_url": "sqlite:///:memory:"}, "must name a file"),
        ({"database_url": "sqlite:///no/such/folder.db"}, "cannot be written"),
        ({"database_url": f"sqlite:///{os.devnull}/games.db"}, "cannot be written"),
        ({"database_url": "postgresql://user:hunter2@[/games"}, "DEALORDICE_DATABASE_URL"),
        ({"database_url": "postgresql://user:hunter2@127.0.0.1:{port}/games"}, "refused"),
        ({"database_url": "postgresql://user:a@hunter2@127.0.0.1:{port}/games"}, "Write @ as %40"),
        ({"database_url": "postgresql://user:hunter2@127.0.0.1:{port}/games?pgbouncer=true"}, "'pgbouncer'"),
    ],
)
def test_a_bad_setting_gets_one_clear_line(settings, says):
    line = complaint(
        "serve", **{name: str(value).format(port=free_port()) for name, value in settings.items()}
    )
    assert (says in line, "hunter2" in line) == (True, False), line


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Dear diary. " * 100)
    assert "not a database" in complaint("serve", database_url=f"sqlite:///{notes}")
    assert list(tmp_path.iterdir()) == [notes]
    assert notes.read_text() == "Dear diary. " * 100
