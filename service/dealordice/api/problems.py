"""RFC 9457 problem details: their shape, and their description in OpenAPI."""

from typing import Annotated, Any, NotRequired, get_args

from pydantic import Field
from pydantic_core import to_json
from starlette.responses import Response
from typing_extensions import TypedDict

from dealordice import errors
from dealordice.errors import Problem
from dealordice.paths import Paths
from dealordice.validation.fields import about

MEDIA_TYPE = "application/problem+json"
RETRY_STATUSES = (429, 503)
SERVER_PROBLEMS = (errors.InternalError, errors.Unavailable)
TOKEN_PROBLEMS = (errors.TokenRequired, errors.WrongToken)
BODY_PROBLEMS = (errors.MalformedJson, errors.BodyTooLarge, errors.InvalidRequest)


def _listed(names: object) -> str:
    return ", ".join(f"`{name}`" for name in get_args(names))


# The codes are no enum in OpenAPI, so that a generated client can read one that is added later.
_FAULT_CODES = f"One of {_listed(errors.FaultCode)}. Treat any other as `invalid`, and show `detail`."
_Bound = Annotated[float, Field(json_schema_extra={"format": "double"})]


class Fault(TypedDict):
    pointer: Annotated[
        str, about("A JSON pointer to the field, or `/name` for a parameter or header.", "/case")
    ]
    detail: Annotated[str, about("What it should be, in English.")]
    code: Annotated[str, about(_FAULT_CODES, "out_of_range")]
    expected: NotRequired[Annotated[str, about(f"The type of value to send: {_listed(errors.ValueKind)}.")]]
    minimum: NotRequired[Annotated[_Bound, about("With `out_of_range` and `too_few`: the least allowed.")]]
    maximum: NotRequired[
        Annotated[_Bound, about("With `out_of_range`, `too_long` and `too_many`: the most allowed.")]
    ]
    decimals: NotRequired[Annotated[int, about("With `too_precise`: how many are allowed.")]]
    character: NotRequired[Annotated[str, about("With `bad_character`: its code point.", "U+001B")]]
    choices: NotRequired[Annotated[list[str], about("With `unknown_choice`: the values allowed.")]]


class ProblemDetails(TypedDict):
    """Every error has this shape (RFC 9457)."""

    type: Annotated[str, about("A path on this server that explains the code.", "/problems/wrong_phase")]
    title: str
    status: int
    detail: Annotated[str, about("What to do instead, fit to show to a person.")]
    code: Annotated[str, about("What programs should match on.", "wrong_phase")]
    errors: NotRequired[Annotated[list[Fault], about("With `invalid_request`: each fault.")]]
    actions: NotRequired[Annotated[list[str], about("With `wrong_phase`: the moves allowed now.")]]


def problem_response(problem: Problem, paths: Paths) -> Response:
    body = to_json(_details(type(problem), problem.detail, paths) | problem.extra)
    response = Response(body, problem.status, media_type=MEDIA_TYPE)
    if problem.status in RETRY_STATUSES:
        response.headers["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer" if problem.code == "token_required" else "ApiKey"
    return response


def problems(*kinds: type[Problem]) -> dict[int | str, dict[str, Any]]:
    """A route's `responses` for the errors that it can give."""
    statuses = sorted({kind.status for kind in kinds})
    return {
        status: _describe([kind for kind in dict.fromkeys(kinds) if kind.status == status])
        for status in statuses
    }


def _describe(kinds: list[type[Problem]]) -> dict[str, Any]:
    examples = {kind.code: {"$ref": f"#/components/examples/{kind.code}"} for kind in kinds}
    schema = {"$ref": f"#/components/schemas/{ProblemDetails.__name__}"}
    response: dict[str, Any] = {
        "description": " or ".join(f"`{kind.code}`" for kind in kinds),
        "content": {MEDIA_TYPE: {"schema": schema, "examples": examples}},
    }
    if kinds[0].status in RETRY_STATUSES:
        response["headers"] = {
            "Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        }
    return response


def problem_examples() -> dict[str, Any]:
    return {
        code: {"summary": kind.title, "value": _details(kind, kind.explanation(), Paths())}
        for code, kind in Problem.by_code.items()
    }


def _details(kind: type[Problem], detail: str, paths: Paths) -> dict[str, object]:
    path = paths.problem(kind.code)
    return {"type": path, "title": kind.title, "status": kind.status, "detail": detail, "code": kind.code}
