"""A route class for endpoints with ordinary FastAPI signatures.

FastAPI reads each signature and describes it in OpenAPI, but the call is made here. FastAPI's own would
judge a body by its Content-Type and round its numbers, and its dependency solver costs more than a move does.
"""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Depends, Response
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

from dealordice.api.arguments import ApiRequest, caller_of
from dealordice.api.dependencies import require_api_key
from dealordice.api.problems import BODY_PROBLEMS, SERVER_PROBLEMS, problems
from dealordice.api.responses import JsonResponse
from dealordice.errors import ApiKeyRequired, Problem

Decorator = Callable[[Callable[..., Any]], Any]


class ApiRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        self._call = caller_of(self.dependant)
        self.app = self._respond

    async def _respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = ApiRequest(scope, receive)
        request.check()
        result = await self._call(request)
        response = result if isinstance(result, Response) else JsonResponse(result, self.status_code or 200)
        await response(scope, receive, send)


class ApiRouter(APIRouter):
    """An endpoint's name is its operation id."""

    def __init__(self, prefix: str, tag: str) -> None:
        super().__init__(
            prefix=prefix,
            tags=[tag],
            route_class=ApiRoute,
            generate_unique_id_function=lambda route: route.name,
        )

    def guarded(self, path: str, *refusals: type[Problem], **route: Any) -> Decorator:
        """Declare a POST that needs the API key, on servers that have one."""
        responses = problems(ApiKeyRequired, *BODY_PROBLEMS, *SERVER_PROBLEMS, *refusals)
        return self.post(
            path,
            dependencies=[Depends(require_api_key)],
            responses=route.pop("responses", {}) | responses,
            **route,
        )
