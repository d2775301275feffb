import json
from dataclasses import dataclass

import pytest

from dealordice.catalogue import KINDS
from dealordice.engine.snapshots import NEWEST_FORMAT, Snapshot, Snapshots
from dealordice.engine.verify import verify
from tests.support.databases import sql
from tests.support.playing import DICE, Player, demo_deal
from tests.support.processes import ROOT


def test_an_older_format_is_upgraded_as_it_loads():
    @dataclass
    class Purse:
        cents: int

    class PurseSnapshots(Snapshots):
        def upgrade(self, old):
            return json.dumps({"cents": json.loads(old.text)["units"] * 100})

    snapshots = PurseSnapshots(Purse)
    assert (
        snapshots.load(Snapshot(1, '{"units": 5}'))
        == snapshots.load(Snapshot(NEWEST_FORMAT, '{"cents": 500}'))
        == Purse(500)
    )


def test_only_a_game_that_uses_a_new_field_is_closed_to_the_first_release(start_app, tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    http = start_app(url)
    Player(http, DICE).move("bets", amount=1, number=1)
    player = demo_deal(http, banker="human")
    player.move("offer", token=player.banker_token, amount=1)
    assert sql(url, "SELECT snapshot_format FROM games") == [(1,), (1,)]
    player.move("offer", token=player.banker_token, amount=2)
    assert sql(url, "SELECT snapshot_format FROM games ORDER BY kind") == [(1,), (2,)]


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/fixtures/transcripts").iterdir()), ids=lambda path: path.stem
)
def test_a_transcript_that_a_release_saved_verifies(file):
    transcript = json.loads(file.read_bytes())
    assert verify(KINDS, transcript).moves == len(transcript["events"]) > 0
