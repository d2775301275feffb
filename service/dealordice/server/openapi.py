"""The OpenAPI document. `python -m dealordice.server.openapi` prints it."""

import functools
import json
import re
from typing import Any

from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from pydantic import TypeAdapter

from dealordice.api import qr_codes
from dealordice.api.problems import ProblemDetails, problem_examples
from dealordice.api.rooms import codes, directory
from dealordice.catalogue import GAME_ROUTERS, KINDS, ROOM_KINDS, ROOM_ROUTERS
from dealordice.rooms.views import example_room
from dealordice.server import operations
from dealordice.server.openapi_streams import describe_streams
from dealordice.version import VERSION

_DESCRIPTION = """\
Deal or No Deal, Chuck-a-Luck and a quiz for any front-end. The money is play money.

**To play**, create a game and keep its `token`. Then show its `message`, and send one of its `actions` to
the route of that name, with `Authorization: Bearer <token>`. Every move answers with the whole game, once it
is on disk, and a refused move changes nothing. Reading needs only the id, so the id is a spectator link.

**To play as a group**, create a room. Players find it by its `code`, take a seat, and answer each `prompt` in
secret until the host settles it. In the mode `apart`, each seat plays a game of its own instead.

**To retry** after a time-out or a 5xx, send the move again with the same `Idempotency-Key`.

**Money** is a number of currency units with at most two decimals.

**Requests** are read as JSON whatever their `Content-Type`. `"5"` and `5.0` are 5, null means absent,
values such as `format` ignore letter case, and an unknown or repeated field is refused by name.

**Errors** are RFC 9457 problem details. Match on `code`, and show `detail`.

**To keep working**, ignore fields that you do not know, and expect codes, phases, outcomes, event types and
names to gain values. Nothing here will be renamed or removed.
"""


def api_routes() -> list[APIRoute]:
    routers = (
        *GAME_ROUTERS,
        *ROOM_ROUTERS,
        codes.router,
        directory.router,
        qr_codes.router,
        operations.router,
    )
    return [route for router in routers for route in router.routes if isinstance(route, APIRoute)]


@functools.cache
def document() -> dict[str, Any]:
    spec = get_openapi(title="Deal or Dice", version=VERSION, description=_DESCRIPTION, routes=api_routes())
    components = spec["components"]
    components["examples"] = problem_examples()

    schemas = components["schemas"]
    problem = TypeAdapter(ProblemDetails).json_schema(ref_template="#/components/schemas/{model}")
    schemas |= problem.pop("$defs") | {ProblemDetails.__name__: problem}
    for kind in KINDS.values():
        schemas[kind.schemas.game.__name__]["examples"] = [kind.example().view()]
    for room_kind in ROOM_KINDS.values():
        schemas[room_kind.schemas.room.__name__]["examples"] = [example_room(room_kind).view()]
        describe_streams(spec, room_kind)

    for path, operations_here in spec["paths"].items():
        for operation in operations_here.values():
            _order_parameters(operation.get("parameters", []), path)
            _correct(operation, schemas)
            if f"{path}.csv" in spec["paths"]:
                _describe_as_json_only(operation)
    while unused := schemas.keys() - re.findall(r"#/components/schemas/(\w+)", json.dumps(spec)):
        for name in unused:
            del schemas[name]
    return spec


def _order_parameters(parameters: list[dict[str, Any]], path: str) -> None:
    """Generated clients take them by position, so the path's come first, in its order."""
    parameters.sort(key=lambda each: path.index(f"{{{each['name']}}}") if each["in"] == "path" else len(path))


def _describe_as_json_only(operation: dict[str, Any]) -> None:
    """A generated client cannot read the fields of an answer that might be text. It has the `.csv` route."""
    operation["parameters"] = [each for each in operation["parameters"] if each["name"] != "format"]
    operation["description"] += "\n\nWith `?format=csv` or `?format=excel`, it answers as its `.csv` does."


def _correct(operation: dict[str, Any], schemas: dict[str, Any]) -> None:
    """FastAPI assumes its own 422, that a body cannot be left out, and that any one credential will do."""
    if "security" in operation:
        offered = {name: scopes for scheme in operation["security"] for name, scopes in scheme.items()}
        needs_token = "#/components/examples/token_required" in json.dumps(operation["responses"])
        needs_token &= {} not in operation["security"]
        least: dict[str, list[str]] = {"token": []} if needs_token else {}
        with_key = least | {name: scopes for name, scopes in offered.items() if name != "token"}
        ways = (least, with_key, offered)
        operation["security"] = [way for index, way in enumerate(ways) if way not in ways[:index]]
    if "application/json" in operation["responses"].get("422", {}).get("content", {}):
        del operation["responses"]["422"]
    if body := operation.get("requestBody"):
        name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        body["required"] = "required" in schemas[name]


if __name__ == "__main__":
    print(json.dumps(document(), indent=2))
