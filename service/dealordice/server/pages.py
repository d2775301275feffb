"""What a browser loads: the API's documentation and the reference page. Neither needs the internet."""

from pathlib import Path

from fastapi import Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from dealordice.api.responses import JsonResponse
from dealordice.server.openapi import document

WEB_FOLDER = Path(__file__).resolve().parents[1] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class _WebFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        answer = await super().get_response(path, scope)
        # Browsers must ask each time, or an upgrade could leave them with a mix of old and new modules.
        answer.headers.update({"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"})
        return answer


def routes(*, web: bool) -> list[BaseRoute]:
    found: list[BaseRoute] = [
        Route("/openapi.json", _openapi),
        Route("/docs", _docs),
        Mount("/docs/assets", StaticFiles(packages=[("fastapi_swagger", "resources")])),
    ]
    if web:
        files = _WebFiles(directory=WEB_FOLDER)

        async def index(request: Request) -> Response:
            return await files.get_response("index.html", request.scope)

        found += [Route("/", index), Mount("/assets", _WebFiles(directory=WEB_FOLDER / "assets"))]
    return found


async def _openapi(request: Request) -> Response:
    return JsonResponse(document())


async def _docs(request: Request) -> Response:
    return get_swagger_ui_html(
        openapi_url="/openapi.json",
        title="Deal or Dice API",
        swagger_js_url="/docs/assets/swagger-ui-bundle.js",
        swagger_css_url="/docs/assets/swagger-ui.css",
        swagger_favicon_url="/docs/assets/favicon-32x32.png",
        swagger_ui_parameters={"validatorUrl": None},
    )
