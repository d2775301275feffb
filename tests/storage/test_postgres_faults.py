"""What an operator may do to a PostgreSQL database while it is being served."""

import subprocess

import psycopg
import pytest
from alembic import command
from alembic.config import Config

from tests.support.databases import connected, sql
from tests.support.playing import DICE, Player
from tests.support.processes import COMMAND, ROOT, environment, eventually

WAITING_FOR_ROOMS = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'rooms'::regclass"


@pytest.mark.slow
def test_a_migration_gives_way_to_a_dump_says_so_and_finishes_after_it(postgres, tmp_path):
    url, errors = postgres.new_database(), tmp_path / "errors"
    with connected(url) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(ROOT / "migrations"))
        command.upgrade(config, "0002")

    with psycopg.connect(url) as dump, errors.open("w") as file:
        dump.execute("LOCK TABLE rooms IN ACCESS SHARE MODE")  # As pg_dump does, until it ends.
        with subprocess.Popen(
            [*COMMAND, "migrate"], env=environment(database_url=url), stderr=file
        ) as process:
            try:
                eventually(lambda: "as pg_dump does" in errors.read_text())
                eventually(lambda: sql(url, WAITING_FOR_ROOMS))
                with psycopg.connect(url, options="-c statement_timeout=5s") as live_node:
                    assert live_node.execute("SELECT count(*) FROM rooms").fetchall() == [(0,)]
                assert sql(url, "SELECT version_num FROM alembic_version") == [("0002",)]
            finally:
                dump.rollback()
    assert process.returncode == 0
    assert sql(url, "SELECT closes_at FROM rooms") == []


@pytest.mark.parametrize(
    ("damage", "repair", "reason"),
    [
        (
            "REVOKE SELECT ON games FROM CURRENT_USER",
            "GRANT SELECT ON games TO CURRENT_USER",
            "permission denied",
        ),
        ("ALTER TABLE games RENAME version TO v", "ALTER TABLE games RENAME v TO version", "does not exist"),
    ],
    ids=["a revoked right", "a renamed column"],
)
def test_a_database_that_refuses_a_query_gives_503_and_a_log_line(
    postgres, start_app, caplog, damage, repair, reason
):
    admin = postgres.new_database()
    name = admin.rpartition("/")[2]
    sql(
        admin, f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}"
    )  # A superuser needs no rights.
    url = admin.replace("games@", f"{name}@")
    http = start_app(url)
    player = Player(http, DICE)

    sql(url, damage)
    answers = [http.get(f"{DICE}/games/{player.game['id']}"), player.send("bets", amount=1, number=1)]
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [(503, "unavailable")] * 2
    assert [reason in line for line in caplog.messages if line.startswith("The database failed")] == [
        True
    ] * 2

    sql(url, repair)
    assert player.move("bets", amount=1, number=1)["version"] == 1
