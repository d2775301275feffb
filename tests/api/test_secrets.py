"""Nothing that can be read depends on a closed case, or shows a seed that is still secret."""

import io
import itertools
import json
import re
import zipfile

import openpyxl
import pytest

from dealordice.fairness import Seeds
from tests.support.commands import call
from tests.support.databases import sql
from tests.support.plans import PRIZES, Plan, play, seated
from tests.support.playing import DEAL, DICE, Player, watching
from tests.support.rooms import Host, bearer

RULES = {"prizes": PRIZES, "rounds": [1, 1, 2], "swap": True, "play_out": True}
PLAN = Plan([1, 2, 3, 4, 5, 6], deals_in=1)
GAME_PARTS = (
    "",
    "/board",
    "/events",
    "/transcript",
    "/transcript.csv",
    "/transcript.xlsx",
    "/analysis?next_offer=true",
    "/review",
)
ROOM_PARTS = (
    "", "/transcript", "/standings", "/standings.csv", "/series", "/podium", "/analysis",
    "/seat", "/seat/review", "/results.xlsx",
)  # fmt: skip
HOSTS_PARTS = ("/review", "/review.csv", "/results.xlsx?decisions=true")
IDS_TIMES_AND_COMMITMENTS = re.compile(r'[0-9a-f]{32,64}|\d{4}-\d\d-\d\dT[\d:.]+Z|"code": ?"\w{6}"')


def first_message(http, path, token=None):
    with watching(http, path, token=token) as messages:
        return json.dumps(next(messages))


def as_text(answer):
    if "spreadsheetml" not in answer.headers["Content-Type"]:
        return answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as workbook:
        files = {name: workbook.read(name).decode() for name in workbook.namelist()}
    for number, sheet in enumerate(openpyxl.load_workbook(io.BytesIO(answer.content)), 1):
        name = f"xl/worksheets/sheet{number}.xml"
        for column in (cell.column_letter for cell in sheet[1] if cell.value == "Seconds taken"):
            files[name] = re.sub(rf'(<c r="{column}\d+"[^>]*>)<v>[^<]*</v>', r"\1", files[name])
    text = "".join(files.values())
    return re.sub(r"<v>4\d{4}\.\d+</v>", "", text)  # A workbook's times are days since 1900.


def everything_about(server, path, token, parts):
    answers = [server.http.get(path + part, headers=bearer(token)) for part in parts]
    assert {answer.status_code for answer in answers} <= {200, 409}
    said = [f"{answer.headers.get('ETag')} {as_text(answer)}" for answer in answers]
    return [*said, first_message(server.http, path)]


def exported(server, game):
    rows = call("export", database_url=server.settings["database_url"]).stdout.splitlines()
    [row] = [row for row in rows if game.game["id"] in row]
    return row


def stored_seed(server, table, id):
    [(snapshot,)] = sql(server.settings["database_url"], f"SELECT snapshot FROM {table} WHERE id = '{id}'")
    return re.search('"server":"([0-9a-f]{64})"', snapshot)[1]


def seed_for(wanted):
    """One whose first cases have these places among the prizes."""
    seeds = (f"{number:064x}" for number in itertools.count())
    return next(seed for seed in seeds if Seeds(seed, "", seeded=False).shuffle(0, 6) == wanted)


@pytest.mark.slow
@pytest.mark.parametrize("where", ["alone", "apart"])
def test_two_games_that_differ_only_in_their_closed_cases_look_alike(sqlite_server, where):
    def watched(seed):
        http = sqlite_server.http
        host = Host(http, DEAL, mode="apart", **RULES) if where == "apart" else None
        game = seated(host, 1)[0].start_game() if host else Player(http, DEAL, **RULES)
        # No request may choose the seed of a seat's game.
        its_own = stored_seed(sqlite_server, "games", game.game["id"])
        sql(
            sqlite_server.settings["database_url"],
            f"UPDATE games SET snapshot = replace(snapshot, '{its_own}', '{seed}')",
        )
        seen = []

        def look(view):
            if "finish" not in view["actions"]:
                return
            if host and view["round"] == 3:
                host.send("close")
            seen.extend(
                [json.dumps(view), *everything_about(sqlite_server, game.path, game.token, GAME_PARTS)]
            )
            for action, fields in (
                ("open", {"case": 1}),
                ("reveal", {"amount": 0}),
                ("swap", {"swap": True}),
            ):
                seen.append(game.send(action, **fields).text)
            if host:
                seen.extend(everything_about(sqlite_server, host.path, game.token, ROOM_PARTS))
                seen.extend(everything_about(sqlite_server, host.path, host.token, HOSTS_PARTS))
                seen.append(first_message(http, f"{host.path}/seat", game.token))
            if view["round"] == 3 and view["phase"] == "offer":
                seen.append(exported(sqlite_server, game))

        ended = play(game, PLAN, before_each=look)
        assert ended["fairness"]["server_seed"] == seed
        assert [text for text in seen if seed in text] == []
        return [IDS_TIMES_AND_COMMITMENTS.sub("", text) for text in seen], ended["result"]["held_amount"]

    lucky, top = watched(seed_for((5, 1, 2, 3, 4, 0)))
    unlucky, bottom = watched(seed_for((0, 1, 2, 3, 4, 5)))
    assert (top, bottom) == (900, 0)
    assert len(lucky) > 50
    assert lucky == unlucky


@pytest.mark.parametrize("where", ["alone", "apart", "together"])
@pytest.mark.parametrize("root", [DEAL, DICE])
def test_an_entered_games_hidden_seed_never_shows(sqlite_server, root, where):
    http, shared = sqlite_server.http, where == "together"
    rules = {"draws": "entered", **(RULES if root == DEAL else {})}
    if where == "alone":
        host, table = None, Player(http, root, **rules)
    else:
        [seat] = seated(host := Host(http, root, mode=where, **rules), 1)
        table = host if shared else seat.start_game()
    token, view = seat.token if shared else table.token, table.read()
    seed = stored_seed(sqlite_server, "rooms" if shared else "games", view["id"])
    secrets = {seed, Seeds(seed, None, seeded=False).commitment}
    seen = [json.dumps(view)]
    if root == DEAL:
        play(table, PLAN, dict(enumerate(PRIZES, 1)), before_each=lambda view: seen.append(json.dumps(view)))
    else:
        seen.append(json.dumps(table.move("close" if shared else "quit")))

    def known(parts):
        return [part for part in parts if root == DEAL or not re.search("analysis|review|decisions", part)]

    seen += everything_about(sqlite_server, table.path, token, known(ROOM_PARTS if shared else GAME_PARTS))
    if where == "apart":
        seen += everything_about(sqlite_server, view["room"], token, known(ROOM_PARTS))
    if host:
        seen += everything_about(sqlite_server, host.path, host.token, known(HOSTS_PARTS))
    assert table.read()["phase"] == "finished"
    assert [text for text in seen for secret in secrets if secret in text] == []
