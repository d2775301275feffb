"""Saves today's storage format, with games in every phase, for all later releases to open.

Run it once for each new format: python -m tests.storage.make_fixture NAME
"""

import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from dealordice.storage.connect import open_database
from dealordice.storage.tables import metadata
from tests.support.databases import connected
from tests.support.playing import DEAL, DICE, Player, demo_deal
from tests.support.processes import ROOT, Postgres, Server, postgres_programs


def games_in_every_phase(http):
    yield Player(http, DEAL, format="uk", title="Fête 🎲", player="Table 1")
    yield demo_deal(http, rounds=[4, 4], banker="fraction", banker_options={"fractions": [0.5, 1]})
    yield demo_deal(http)
    yield (player := demo_deal(http, banker="human"))
    player.move("offer", token=player.banker_token, amount=0.5, label="A bun")
    yield (player := demo_deal(http))
    player.move("offer")
    player.move("decision", deal=True)
    for swaps in ([], [True]):
        yield (player := Player(http, DEAL, prizes=[0, 0, {"amount": 9.99, "label": "Cake"}], swap=True))
        player.move("pick", case=1)
        player.refuse_every_offer()
        for swap in swaps:
            player.move("swap", swap=swap)

    yield Player(http, DICE)
    yield (player := Player(http, DICE, table="casino", balance=100))
    player.move("rolls", bets=[{"amount": 5, "kind": "big"}, {"amount": 1, "number": 2}], client_seed="x")
    for amount in (0, 10):
        yield (player := Player(http, DICE, seed="demo"))
        player.move("bets", amount=amount, number=6, client_seed="alice")


def play(folder):
    with Server(folder).start() as server:
        players = list(games_in_every_phase(server.http))
        keyed = {"amount": 1, "number": 3}
        players.append(Player(server.http, DICE))
        receipt = players[-1].move("bets", **keyed, headers={"Idempotency-Key": "saved"})
        players[-1].move("bets", amount=2, number=1)
        games = [
            {
                "path": p.path,
                "token": p.token,
                "banker_token": p.banker_token,
                "transcript": p.read("transcript"),
            }
            for p in players
        ]
        server.stop()
    return {"games": games, "retry": {"key": "saved", "body": keyed, "answer": receipt}}


def postgres_dump(sqlite_url):
    with Postgres(postgres_programs()) as cluster:
        url = cluster.new_database()
        open_database(url).migrate()
        with connected(sqlite_url) as source, connected(url) as copy:
            for table in metadata.sorted_tables:
                copy.execute(table.insert(), source.execute(table.select()).mappings().all())
        dump = subprocess.check_output(
            [postgres_programs() / "pg_dump", "--inserts", "--no-owner", url], text=True
        )
    return re.sub(r"(?m)^(--.*|\\.*|SET .*|)\n", "", dump)


def main(name):
    target = ROOT / "tests/fixtures/databases" / name
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        (target / "answers.json").write_text(json.dumps(play(Path(folder))) + "\n")
        with closing(sqlite3.connect(f"{folder}/dealordice.db")) as connection:
            (target / "sqlite.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")
        (target / "postgres.sql").write_text(postgres_dump(f"sqlite:///{folder}/dealordice.db"), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
