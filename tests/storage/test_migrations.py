import json

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from dealordice.catalogue import KINDS, ROOM_KINDS
from dealordice.engine.verify import verify
from dealordice.rooms.verify import verify as verify_room
from dealordice.storage.connect import open_database
from dealordice.storage.tables import metadata
from tests.storage.make_fixture import SLIP
from tests.support.databases import connected, restore, sql
from tests.support.places import as_ranked_today, with_its_rank
from tests.support.plans import without
from tests.support.playing import DICE, Player, refusal
from tests.support.processes import ROOT, run_command
from tests.support.quizzes import read_as_host
from tests.support.rooms import Host, Seat

FOLDERS = sorted((ROOT / "tests/fixtures/databases").iterdir())

# Sentences are made afresh at each read, and these two were wrong: no amount, and praise for a loss.
CORRECTED = {
    "The banker offers A bun. Deal or no deal?": "The banker offers $0.50 (A bun). Deal or no deal?",
    "Congratulations, you win $0, a very good day's work! Your new case had $0, and the last other case "
    "had Cake.": "Hard luck: you take home $0. Your new case had $0, and the last other case had Cake.",
}


def contains(now, then):
    """Later releases may add fields, and `correct` as the last of `actions`."""
    if isinstance(then, dict):
        return all(name in now and contains(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        now = now[:-1] if now[-1:] == ["correct"] != then[-1:] else now
        return len(now) == len(then) and all(map(contains, now, then))
    return now == CORRECTED.get(then, then)


def finish_entering(player):
    while actions := player.game["actions"]:
        if "cases" not in player.game:
            player.move("quit")
            continue
        prize = next(without(prize, "in_play") for prize in player.game["prizes"] if prize["in_play"])
        fields = {"open": {"case": player.closed()[0], **prize}, "decision": {"deal": True}, "reveal": prize}
        player.move(actions[0], **fields.get(actions[0], {}))


def test_the_migrations_build_the_declared_tables(database_url):
    open_database(database_url).migrate()
    with connected(database_url) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda path: path.name)
def test_a_released_database_opens_whole_and_plays_on(start_app, database_url, folder):
    restore(database_url, folder)
    answers = json.loads((folder / "answers.json").read_text())
    http = start_app(database_url)
    phases = {saved["transcript"]["game"]["phase"] for saved in answers["games"]}
    assert phases >= {"pick", "open", "offer", "decide", "swap", "finished", "bet"}

    for saved in answers["games"]:
        assert contains(http.get(f"{saved['path']}/transcript").json(), saved["transcript"])
        player = Player.resume(http, saved["path"], saved["token"], saved["banker_token"])
        if entered := player.game["draws"] == "entered":
            finish_entering(player)
        else:
            player.finish()
        commitment = saved["transcript"]["game"]["fairness"]["commitment"]
        verify(KINDS, player.read("transcript"), commitment, entered=entered)

    retry = answers["retry"]
    assert contains(
        player.move("bets", **retry["body"], headers={"Idempotency-Key": retry["key"]}), retry["answer"]
    )


@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda path: path.name)
def test_a_released_databases_rooms_open_whole_and_play_on(start_app, database_url, folder):
    restore(database_url, folder)
    answers, http = json.loads((folder / "answers.json").read_text()), start_app(database_url)
    phases = {saved["transcript"]["room"]["phase"] for saved in answers["rooms"]}
    assert phases >= {"pick", "offer", "decide", "swap", "finished", "bet", "play"}

    for saved in answers["rooms"]:
        host = Host.resume(http, saved["path"], saved["token"], saved["banker_token"])
        released = as_ranked_today(saved["transcript"], today := host.read("transcript"))
        assert contains(today, released)
        for token, seat in saved["seats"].items():
            assert contains(Seat(host, seat["number"], token).read(), with_its_rank(seat, released))
        if host.room["prompt"]:
            host.settle(**{"dice": [2, 2, 5]} if host.room["phase"] == "roll" else {})
        if host.room["phase"] == "reveal":
            host.move("reveal", amount=0)
            assert host.standings("number", "score")[0] == (2, 900)  # It had swapped.
        if host.room["phase"] != "finished":
            host.move("close")
        fairness = saved["transcript"]["room"]["fairness"]
        entered = host.room["draws"] == "entered"
        verify_room(ROOM_KINDS, host.read("transcript"), fairness and fairness["commitment"], entered=entered)

    retry = answers["room_retry"]
    assert contains(
        host.move("lock", **retry["body"], headers={"Idempotency-Key": retry["key"]}), retry["answer"]
    )


@pytest.mark.parametrize("folder", FOLDERS[4:], ids=lambda path: path.name)
def test_a_released_databases_quizzes_open_whole_and_play_on(start_app, database_url, folder):
    restore(database_url, folder)
    saved, http = json.loads((folder / "answers.json").read_text())["quizzes"], start_app(database_url)
    hosts = [Host.resume(http, room["path"], room["token"]) for room in saved["rooms"]]
    for host, room in zip(hosts, saved["rooms"], strict=True):
        assert all(contains(read_as_host(host, part), room[part]) for part in ("transcript", "questions"))
    for game in saved["games"]:
        player = Player.resume(http, game["path"], game["token"])
        assert contains(player.game, game["view"])
        assert player.move("answer", text="Paris")["correct"] == 2
    seat = Seat(hosts[0], 1, saved["seat"].pop("token"))
    assert contains(seat.read(), saved["seat"])
    hosts[0].settle()
    assert seat.read()["correct"] == 2
    for host in hosts:
        host.move("close")
        verify_room(ROOM_KINDS, read_as_host(host, "transcript"))


def test_a_released_room_whose_rematch_was_deleted_has_no_code_and_no_next(start_app, database_url):
    restore(database_url, FOLDERS[3])
    rooms = [
        saved["transcript"]["room"]
        for saved in json.loads((FOLDERS[3] / "answers.json").read_text())["rooms"]
    ]
    [room] = [room for room in rooms if room["next"]]
    sql(database_url, f"UPDATE rooms SET kind = 'deleted', code = NULL WHERE id = '{room['next'][-32:]}'")
    http = start_app(database_url)
    assert http.get(f"/v1/{room['kind']}/rooms/{room['id']}").json()["next"] is None
    assert refusal(http.get(f"/v1/codes/{room['code']}")) == (404, "room_not_found")


def test_a_saved_receipt_shows_the_case_that_was_taken_back(start_app, database_url):
    restore(database_url, FOLDERS[3])
    answers, http = json.loads((FOLDERS[3] / "answers.json").read_text()), start_app(database_url)
    slipped = [
        saved
        for saved in answers["games"] + answers["rooms"]
        if any(event["type"] == "undo" for event in saved["transcript"]["events"])
    ]
    assert len(slipped) == 4
    for saved in slipped:
        table = Player.resume(http, saved["path"], saved["token"])
        first = table.move("open", **SLIP, headers={"Idempotency-Key": "slip"})
        assert [case["label"] or case["amount"] for case in first["cases"]] == [None, "Cake", *[None] * 4]


def test_a_receipt_from_before_countdowns_shows_none(start_app, database_url):
    restore(database_url, FOLDERS[1])
    answers = json.loads((FOLDERS[1] / "answers.json").read_text())
    saved, retry = answers["rooms"][-1], answers["room_retry"]
    host = Host.resume(start_app(database_url), saved["path"], saved["token"])
    assert host.move("countdown", prompt=2, seconds=30)["prompt"]["closes_at"]
    replayed = host.move("lock", **retry["body"], headers={"Idempotency-Key": retry["key"]})
    assert replayed["prompt"] == {**retry["answer"]["prompt"], "closes_at": None, "settles": False}


@pytest.mark.slow
def test_simultaneous_first_starts_all_succeed(launch, database_url):
    nodes = [launch(database_url=database_url) for _ in range(4)]
    player = Player(nodes[0].wait_until_ready().http, DICE)
    for node in nodes:
        assert node.wait_until_ready().http.get("/readyz").status_code == 200
        assert node.http.get(player.path).json() == player.game


@pytest.mark.slow
def test_what_a_newer_release_wrote_is_refused_and_left_untouched(start_app, database_url):
    http = start_app(database_url)
    player = Player(http, DICE)
    sql(database_url, "UPDATE games SET snapshot_format = 99")
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    before = sql(database_url, "SELECT * FROM games, alembic_version")

    assert refusal(player.send("quit")) == refusal(http.get("/readyz")) == (503, "unavailable")
    result = run_command("serve", database_url=database_url)
    [line] = result.stderr.splitlines()
    assert (result.returncode, "newer than this release" in line) == (1, True)
    assert sql(database_url, "SELECT * FROM games, alembic_version") == before
