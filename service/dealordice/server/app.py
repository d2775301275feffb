"""Builds the ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from dealordice.api.services import Services
from dealordice.server import pages
from dealordice.server.handlers import EXCEPTION_HANDLERS
from dealordice.server.middleware import Normalise, Observe
from dealordice.server.openapi import api_routes
from dealordice.server.route_index import RouteIndex
from dealordice.server.shutdown import on_stop_signal

_EXPOSED_HEADERS = (
    "Content-Disposition",
    "Date",
    "ETag",
    "Location",
    "Retry-After",
    "Idempotent-Replayed",
    "X-Request-Id",
)


def create_app(services: Services) -> ASGIApp:
    """The services's database must already be migrated."""
    settings = services.settings

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with services.running():
            with on_stop_signal(services.streams.close):
                yield

    # ApiRoute needs none of the middleware that FastAPI's own application adds, which every open stream and
    # waiting request would keep in memory. Its telemetry would also record raw paths.
    api = Starlette(lifespan=lifespan, exception_handlers=EXCEPTION_HANDLERS)
    api.router.redirect_slashes = False
    api.state.services = services
    api.state.routes = RouteIndex(api_routes())
    api.router.routes += [api.state.routes, *pages.routes(settings.root_path, web=settings.web)]

    # CORS goes outside Starlette's own error handling, so that a 500 has its headers too.
    app: ASGIApp = CORSMiddleware(
        Observe(api),
        allow_origins=settings.cors_origins,
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=_EXPOSED_HEADERS,
    )
    if settings.trusted_proxies:
        app = ProxyHeadersMiddleware(app, list(settings.trusted_proxies))  # type: ignore[arg-type, assignment]
    return Normalise(app, settings.root_path)
