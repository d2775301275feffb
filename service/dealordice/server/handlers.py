"""Maps every exception to problem details, once."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from starlette.exceptions import HTTPException

from dealordice.api.problems import problem_response
from dealordice.errors import InternalError, MethodNotAllowed, NotFound, Problem


async def _refused(request: Request, problem: Problem) -> Response:
    request.scope["problem"] = problem.code
    return problem_response(problem)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    if error.status_code != MethodNotAllowed.status:
        return await _refused(request, NotFound())
    # Starlette names only the methods of the first route that has this path. The pages are all read-only.
    allowed = ", ".join(sorted(request.app.state.routes.methods_for(request.scope) or ("GET", "HEAD")))
    answer = await _refused(request, MethodNotAllowed(f"This path does not take that method. Use {allowed}."))
    answer.headers["Allow"] = allowed
    return answer


async def _bug(request: Request, error: Exception) -> Response:
    return await _refused(request, InternalError())


EXCEPTION_HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Coroutine[Any, Any, Response]]] = {
    Problem: _refused,
    HTTPException: _unrouted,
    Exception: _bug,
}
