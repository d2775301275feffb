"""A route class for endpoints with ordinary FastAPI signatures.

FastAPI reads each signature and describes it in OpenAPI, but the call is made here. FastAPI's own would
judge a body by its Content-Type and round its numbers, and its dependency solver costs more than a move does.
"""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Depends, Response
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

from dealordice.api.arguments import ApiRequest, body_limit_of, caller_of
from dealordice.api.dependencies import require_api_key
from dealordice.api.outputs import Output
from dealordice.api.problems import BODY_PROBLEMS, SERVER_PROBLEMS, problems
from dealordice.api.responses import JsonResponse
from dealordice.errors import ApiKeyRequired, Problem

Decorator = Callable[[Callable[..., Any]], Any]


class ApiRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        self._call = caller_of(self.dependant)
        self._max_body_bytes = body_limit_of(self.dependant)
        self.app = self._respond

    async def _respond(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = ApiRequest(scope, receive, self._max_body_bytes)
        request.check()
        result = await self._call(request)
        response = result if isinstance(result, Response) else JsonResponse(result, self.status_code or 200)
        await response(scope, receive, send)


class ApiRouter(APIRouter):
    """An endpoint's name is its operation id. In that name, the word `kind` stands for `short_name`."""

    def __init__(self, prefix: str, tag: str, short_name: str = "kind") -> None:
        super().__init__(
            prefix=prefix,
            tags=[tag],
            route_class=ApiRoute,
            generate_unique_id_function=lambda route: route.name,
        )
        self._short_name = short_name

    def declare(
        self, method: str, path: str, output: Output, *refusals: type[Problem], **route: Any
    ) -> Decorator:
        options = output | route | {"responses": output.get("responses", {}) | problems(*refusals)}

        def add(endpoint: Callable[..., Any]) -> Any:
            name = endpoint.__name__.replace("_kind_", f"_{self._short_name}_")
            return self.api_route(path, methods=[method], **{"name": name, **options})(endpoint)

        return add

    def guarded(self, path: str, output: Output, *refusals: type[Problem]) -> Decorator:
        """Declare a POST that needs the API key, on servers that have one."""
        refusals = (ApiKeyRequired, *BODY_PROBLEMS, *SERVER_PROBLEMS, *refusals)
        return self.declare("POST", path, output, *refusals, dependencies=[Depends(require_api_key)])
