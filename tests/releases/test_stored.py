"""What a release stored opens whole, and its downloads keep their columns.

tests/storage/test_migrations.py opens saved dumps, which need no git history. Here releases write afresh.
"""

import codecs
import csv
import io
import json
import os
import secrets

import httpx
import pytest

from tests.storage.test_migrations import contains
from tests.support.clocks import SetClock
from tests.support.commands import call
from tests.support.places import as_ranked_today, with_its_rank
from tests.support.plans import without
from tests.support.playing import DEAL, DICE, Player
from tests.support.processes import ROOT
from tests.support.releases import RELEASES
from tests.support.rooms import Host, bearer, demo_room

# The release's own tests know how to reach each of its phases. The first release had no rooms.
FILL = """
import httpx, json, sys
from tests.storage import make_fixture
http = httpx.Client(base_url=sys.argv[1], trust_env=False, timeout=60)
games = [{"path": game.path} for game in list(make_fixture.games_in_every_phase(http))]
rooms = make_fixture.saved_rooms(http)["rooms"] if hasattr(make_fixture, "saved_rooms") else []
print(json.dumps(games + rooms))
"""
DOWNLOADS = [
    part + ending
    for part in ("transcript", "standings", "review")
    for ending in ("?format=csv", "?format=excel", ".csv")
]


def server_that_stands_still(release, folder, url):
    """A release whose rooms keep time gets a clock that never moves, so that they stay as they were saved."""
    options = {}
    if (release.folder / "tests/support/clocks.py").exists():
        (clock := SetClock(folder / "clock")).set("2200-01-01T20:00:00Z")
        options = clock.server_options
        options["PYTHONPATH"] = os.pathsep.join(map(str, (release.folder / "service", release.folder)))
    return release.server(folder, database_url=url, **options).start()


def assert_extends(today, released, where, seats=None):
    """Columns may be added at the end, and rows anywhere. A room's rows are ranked as `seats` are."""
    assert today.startswith(codecs.BOM_UTF8) == released.startswith(codecs.BOM_UTF8), where
    [heading, *rows], [released_heading, *released_rows] = (
        csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")) for data in (today, released)
    )
    width = len(released_heading)
    assert heading[:width] == released_heading, where
    if seats:
        numbers = [str(seat["number"]) for seat in seats]
        released_rows.sort(key=lambda row: numbers.index(row[heading.index("number")]))
        for row, seat in zip(released_rows, seats, strict=True) if "rank" in released_heading else ():
            row[heading.index("rank")] = str(seat["rank"] or "")
            if "took_part" in released_heading:
                row[heading.index("took_part")] = json.dumps(seat["took_part"])
    remaining = (row[:width] for row in rows)
    assert [row for row in released_rows if row not in remaining] == [], where


@pytest.mark.slow
def test_its_database_opens_whole_with_the_same_downloads(release, database_url, start_app, tmp_path):
    with server_that_stands_still(release, tmp_path, database_url) as server:
        saved = json.loads(release.python("-c", FILL, server.url))
        transcripts = {each["path"]: server.http.get(f"{each['path']}/transcript").json() for each in saved}
        answers = {
            url: server.http.get(url) for path in transcripts for url in (f"{path}/{d}" for d in DOWNLOADS)
        }
        server.stop()
    downloads = {
        url: got for url, got in answers.items() if got.headers["Content-Type"].startswith("text/csv")
    }
    exported = release.python("-m", "dealordice", "export", database_url=database_url)
    assert len(downloads) >= len(transcripts) > 5

    http, verified, reranked = start_app(database_url), 0, {}
    for path, transcript in transcripts.items():
        today = http.get(f"{path}/transcript").json()
        reranked[path] = as_ranked_today(transcript, today)
        assert contains(today, reranked[path]), path
        if (transcript.get("room") or transcript["game"])["phase"] == "finished":
            assert call("verify", "-", "--entered", typed=json.dumps(transcript)).returncode == 0, path
            verified += 1
    assert verified
    for each in saved:
        for token, seat in each.get("seats", {}).items():
            today = http.get(f"{each['path']}/seat", headers=bearer(token)).json()
            assert contains(today, with_its_rank(seat, reranked[each["path"]]))
    tokens = {each["path"]: each["token"] for each in saved if "token" in each}
    for url, released in downloads.items():
        path, _, part = url.rpartition("/")
        today = http.get(url, headers=bearer(tokens[path]) if part.startswith("review") else {})
        assert today.headers["Content-Type"] == released.headers["Content-Type"], url
        assert_extends(today.content, released.content, url, reranked[path].get("seats"))
    assert_extends(call("export", database_url=database_url).stdout.encode(), exported.encode(), "export")


class KeyedClient(httpx.Client):
    """Sends an Idempotency-Key with every POST, and keeps the answers to moves."""

    def __init__(self, url):
        super().__init__(base_url=url, trust_env=False, timeout=60)
        self.moves = []

    def post(self, url, *, headers=None, **options):
        headers = {**(headers or {}), "Idempotency-Key": secrets.token_hex(8)}
        answer = super().post(url, headers=headers, **options)
        if "ETag" in answer.headers and answer.status_code == 200:  # A seat's answer has no receipt.
            self.moves.append(answer)
        return answer


def play_games(http):
    Player(http, DEAL, format="uk", seed="demo").finish()
    dice = Player(http, DICE)
    dice.move("bets", amount=1, number=1)
    dice.move("quit")


def play_rooms(http):
    cases = demo_room(http, swap=True, rounds=[3, 5])
    dealer, refuser = cases.join("Dealer"), cases.join("Refuser")
    cases.move("offer")
    dealer.answer("decision", deal=True)
    cases.settle()
    cases.open_round()
    cases.move("offer")
    cases.settle()
    refuser.answer("swap", swap=True)
    cases.settle()

    dice = Host(http, DICE)
    dice.join("Red").bet(1, 1)
    dice.move("lock", locked=True)
    dice.settle()
    dice.move("close")


@pytest.mark.slow
def test_a_retry_of_any_move_that_it_made_gets_the_first_answer(release, database_url, start_app, tmp_path):
    with (
        release.server(tmp_path, database_url=database_url).start() as server,
        KeyedClient(server.url) as old,
    ):
        play_games(old)
        if release.commit != RELEASES["1.0"]:
            play_rooms(old)
        server.stop()
    assert len(old.moves) == (22 if release.commit == RELEASES["1.0"] else 33)

    http = start_app(database_url)
    for first in old.moves:
        sent = first.request
        headers = {name: sent.headers[name] for name in ("Authorization", "Idempotency-Key")}
        again = http.post(sent.url.path, content=sent.content, headers=headers)
        assert again.headers["Idempotent-Replayed"] == "true", sent
        # A message is worded afresh from the stored facts, and a release may word it better.
        assert contains(again.json(), without(first.json(), "message")), sent


def saved_by_releases(folder):
    return pytest.mark.parametrize(
        "file", sorted((ROOT / "tests/fixtures" / folder).iterdir()), ids=lambda path: path.stem
    )


@saved_by_releases("transcripts")
def test_a_games_transcript_that_a_release_saved_verifies(file):
    result, moves = call("verify", "--entered", file), len(json.loads(file.read_bytes())["events"])
    assert (result.returncode, f"all {moves} moves" in result.stdout) == (0, True)


@saved_by_releases("room-transcripts")
def test_a_rooms_transcript_that_a_release_saved_verifies(file):
    result = call("verify", "--entered", file)
    assert (result.returncode, "So does the score of every seat, 3 in all." in result.stdout) == (0, True)
