"""What a release stored opens whole, and its downloads keep their columns.

tests/storage/test_migrations.py opens saved dumps, which need no git history. Here releases write afresh.
"""

import codecs
import csv
import io
import json

import pytest

from tests.storage.test_migrations import contains
from tests.support.commands import call
from tests.support.processes import ROOT
from tests.support.rooms import bearer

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


def assert_extends(today, released, where):
    """Columns may be added at the end, and rows anywhere."""
    assert today.startswith(codecs.BOM_UTF8) == released.startswith(codecs.BOM_UTF8), where
    [heading, *rows], [released_heading, *released_rows] = (
        csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")) for data in (today, released)
    )
    width = len(released_heading)
    assert heading[:width] == released_heading, where
    remaining = (row[:width] for row in rows)
    assert [row for row in released_rows if row not in remaining] == [], where


@pytest.mark.slow
def test_its_database_opens_whole_with_the_same_downloads(release, database_url, start_app, tmp_path):
    with release.server(tmp_path, database_url=database_url).start() as server:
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

    http, verified = start_app(database_url), 0
    for path, transcript in transcripts.items():
        assert contains(http.get(f"{path}/transcript").json(), transcript), path
        if (transcript.get("room") or transcript["game"])["phase"] == "finished":
            assert call("verify", "-", typed=json.dumps(transcript)).stdout.startswith("Verified"), path
            verified += 1
    assert verified
    for each in saved:
        for token, seat in each.get("seats", {}).items():
            assert contains(http.get(f"{each['path']}/seat", headers=bearer(token)).json(), seat)
    for url, released in downloads.items():
        today = http.get(url)
        assert today.headers["Content-Type"] == released.headers["Content-Type"], url
        assert_extends(today.content, released.content, url)
    assert_extends(call("export", database_url=database_url).stdout.encode(), exported.encode(), "export")


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/fixtures/room-transcripts").iterdir()), ids=lambda path: path.stem
)
def test_a_rooms_transcript_that_a_release_saved_verifies(file):
    result = call("verify", file)
    assert (result.returncode, "So does the score of every seat, 3 in all." in result.stdout) == (0, True)
