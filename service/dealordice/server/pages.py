"""What a browser loads: the API's documentation and the reference page. Neither needs the internet."""

import functools
import gzip
import os
import re
from pathlib import Path

from fastapi import Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from pydantic_core import to_json
from starlette.datastructures import Headers
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import NotModifiedResponse, PathLike, StaticFiles
from starlette.types import Scope

from dealordice.api.responses import JsonResponse
from dealordice.server.openapi import document

WEB_FOLDER = Path(__file__).resolve().parents[1] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
# Python would ask the operating system, and some Windows machines call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0[.0]*\s*(,|$))", re.IGNORECASE)  # A weight of 0 refuses it.


@functools.lru_cache(maxsize=512)
def _contents(path: Path, modified: int, compressed: bool) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0) if compressed else path.read_bytes()


class _Files(StaticFiles):
    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        """From memory, because an open file for each stalled reader could leave none for the database."""
        asked = Headers(scope=scope)
        compressed = bool(_TAKES_GZIP.search(asked.get("Accept-Encoding", "")))
        headers = FileResponse(full_path, stat_result=stat_result).headers
        del headers["Accept-Ranges"], headers["Content-Length"]
        headers["Vary"] = "Accept-Encoding"
        if compressed:
            headers["Content-Encoding"] = "gzip"
            headers["ETag"] = headers["ETag"].removesuffix('"') + '-gzip"'
        if self.is_not_modified(headers, asked):
            return NotModifiedResponse(headers)
        return Response(_contents(Path(full_path), stat_result.st_mtime_ns, compressed), headers=headers)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if response.status_code == 200 and (media_type := _MEDIA_TYPES.get(Path(path).suffix)):
            response.headers["Content-Type"] = media_type
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["Cache-Control"] = "no-cache"  # or an upgrade would mix old modules with new
        return response


def routes(root_path: str, *, web: bool) -> list[BaseRoute]:
    found = _api_documentation(root_path)
    if web:
        files = _Files(directory=WEB_FOLDER)

        async def index(request: Request) -> Response:
            return await files.get_response("index.html", request.scope)

        found += [Route("/", index), Mount("/assets", _Files(directory=WEB_FOLDER / "assets"))]
    return found


def _api_documentation(root_path: str) -> list[BaseRoute]:
    @functools.cache
    def encoded_document() -> bytes:
        return to_json(document() | ({"servers": [{"url": root_path}]} if root_path else {}))

    async def openapi(request: Request) -> Response:
        return JsonResponse(encoded_document())

    async def docs(request: Request) -> Response:
        return get_swagger_ui_html(
            openapi_url=f"{root_path}/openapi.json",
            title="Deal or Dice API",
            swagger_js_url=f"{root_path}/docs/assets/swagger-ui-bundle.js",
            swagger_css_url=f"{root_path}/docs/assets/swagger-ui.css",
            swagger_favicon_url=f"{root_path}/docs/assets/favicon-32x32.png",
            swagger_ui_parameters={"validatorUrl": None, "docExpansion": "none"},
        )

    swagger = _Files(packages=[("fastapi_swagger", "resources")])
    return [Route("/openapi.json", openapi), Route("/docs", docs), Mount("/docs/assets", swagger)]
