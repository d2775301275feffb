"""Maps every exception to problem details, once."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match

from dealordice.api.problems import problem_response
from dealordice.errors import InternalError, MethodNotAllowed, NotFound, Problem
from dealordice.validation.errors import invalid_request


async def _refused(request: Request, problem: Problem) -> Response:
    request.scope["problem"] = problem.code
    return problem_response(problem)


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    # FastAPI starts each location with "query".
    return await _refused(
        request, invalid_request([{**fault, "loc": fault["loc"][1:]} for fault in error.errors()])
    )


async def _unrouted(request: Request, error: HTTPException) -> Response:
    if error.status_code != MethodNotAllowed.status:
        return await _refused(request, NotFound())
    # Starlette names only the methods of the first route that has this path.
    routes = [route for route in request.app.routes if route.matches(request.scope)[0] != Match.NONE]
    allowed = ", ".join(sorted({method for route in routes for method in getattr(route, "methods", {"GET"})}))
    answer = await _refused(request, MethodNotAllowed(f"This path does not take that method. Use {allowed}."))
    answer.headers["Allow"] = allowed
    return answer


async def _bug(request: Request, error: Exception) -> Response:
    return await _refused(request, InternalError())


EXCEPTION_HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Coroutine[Any, Any, Response]]] = {
    Problem: _refused,
    RequestValidationError: _invalid,
    HTTPException: _unrouted,
    Exception: _bug,
}
