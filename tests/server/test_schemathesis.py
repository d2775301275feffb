"""Generated requests, valid and not, to every operation, aimed at live games."""

import re

import pytest
import schemathesis
from hypothesis import given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.server.test_openapi import SAVED
from tests.support.playing import DEAL, DICE, Player, demo_deal

OPERATIONS = [(method.upper(), path) for path, item in SAVED["paths"].items() for method in item]
CONFORMANCE = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# Requests that chance seldom makes acceptable.
RARELY_GENERATED = {
    "stream": {},
    "open": {"body": {"case": 2}},
    "rolls": {"body": {"bets": [{"amount": 1, "kind": "big"}]}},
}


def game_ready_for(http, path):
    action = path.rpartition("/")[2]
    if action == "pick":
        return Player(http, DEAL)
    if path.startswith(DICE):
        player = Player(http, DICE, table="casino", balance=10**9)
        player.move("bets", amount=1, number=1)
    else:
        player = demo_deal(http, rounds=[8 if action in ("open", "swap") else 3], swap=True)
    if action == "swap":
        player.refuse_every_offer()
    elif action == "decision":
        player.move("offer")
    elif action in ("events", "transcript", "stream"):
        player.finish()
    return player


def has_a_quoted_number(value):
    """The one lenient form that a schema cannot state: "5" for 5."""
    if isinstance(value, dict | list):
        return any(map(has_a_quoted_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and re.fullmatch(r"\s*[-+]?[\d.]+([eE][-+]?\d+)?\s*", value) is not None


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(SAVED)


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_every_answer_fits_the_schema_and_invalid_requests_are_refused(schema, server, method, path):
    operation, statuses = schema[path][method], []
    player = game_ready_for(server.http, path)

    def check(case):
        nonlocal player
        if "{id}" in path:
            case.path_parameters["id"] = player.game["id"]
        response = case.call(base_url=server.url, headers={"Authorization": f"Bearer {player.token}"})
        statuses.append(response.status_code)
        case.validate_response(response, checks=CONFORMANCE)
        if not has_a_quoted_number(case.body):
            case.validate_response(response, checks=[checks.negative_data_rejection])
        if method != "GET" and "{id}" in path and response.status_code < 300:
            player = game_ready_for(server.http, path)

    if (action := path.rpartition("/")[2]) in RARELY_GENERATED:
        check(operation.Case(path_parameters={}, **RARELY_GENERATED[action]))
    settings(max_examples=15)(given(operation.as_strategy())(check))()
    if method == "POST" or any(parameter.location == "query" for parameter in operation.iter_parameters()):
        settings(max_examples=15)(
            given(operation.as_strategy(generation_mode=GenerationMode.NEGATIVE))(check)
        )()
    assert min(statuses) < 300, "No request got past the checks, so no real answer was compared."
