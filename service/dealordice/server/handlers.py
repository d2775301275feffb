"""Maps every exception to problem details, once."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from dealordice.api.problems import problem_response
from dealordice.errors import InternalError, MethodNotAllowed, NotFound, Problem, Unavailable
from dealordice.streams import sse

_CLIENT_LEFT = 499  # nginx's status for it. Only the log sees it.


async def _refused(request: Request, problem: Problem) -> Response:
    request.scope["problem"] = problem.code
    if isinstance(problem, Unavailable) and _is_event_source(request):
        # After any other status, the standard tells a browser never to reconnect.
        return Response(sse.retry(problem.retry_after), media_type=sse.MEDIA_TYPE)
    return problem_response(problem, request.app.state.services.paths)


def _is_event_source(request: Request) -> bool:
    accepted = request.headers.get("accept", "").lower()
    return request.scope["path"].endswith("/stream") and sse.MEDIA_TYPE in accepted


async def _abandoned(request: Request, error: ClientDisconnect) -> Response:
    return Response(status_code=_CLIENT_LEFT)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    docs = f"{request.app.state.services.paths.root}/docs"
    if error.status_code != MethodNotAllowed.status:
        return await _refused(
            request, NotFound(f"Nothing is served at this path. The routes are listed at {docs}.")
        )
    # Starlette names only the methods of the first route that has this path. The pages are all read-only.
    allowed = ", ".join(sorted(request.app.state.routes.methods_for(request.scope) or ("GET", "HEAD")))
    response = await _refused(
        request, MethodNotAllowed(f"This path does not take that method. Use {allowed}.")
    )
    response.headers["Allow"] = allowed
    return response


async def _bug(request: Request, error: Exception) -> Response:
    return await _refused(request, InternalError())


EXCEPTION_HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Coroutine[Any, Any, Response]]] = {
    Problem: _refused,
    HTTPException: _unrouted,
    ClientDisconnect: _abandoned,
    Exception: _bug,
}
