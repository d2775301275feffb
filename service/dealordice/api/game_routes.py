"""The routes that every game has."""

from typing import Annotated, Any

from fastapi import Query, Request, Response
from fastapi.responses import PlainTextResponse, StreamingResponse

from dealordice.api import headers, transcripts
from dealordice.api.game_router import (
    BEARER,
    GAME_ID,
    READ_PROBLEMS,
    TOKEN_PROBLEMS,
    GameRouter,
    read_attempt,
)
from dealordice.api.problems import problems
from dealordice.api.route import JsonResponse
from dealordice.api.services import Services
from dealordice.api.stream_response import StreamResponse
from dealordice.engine.schemas import MAX_VERSION, EventsQuery, TranscriptQuery
from dealordice.errors import InvalidRequest
from dealordice.streams import sse
from dealordice.validation.fields import Whole


def add_common_routes(router: GameRouter[Any]) -> None:
    for add in (_add_read, _add_delete, _add_board, _add_events, _add_transcript, _add_stream):
        add(router, router.kind.short_name)


def _add_read(router: GameRouter[Any], game_name: str) -> None:
    @router.reading(
        "",
        name=f"get_{game_name}_game",
        response_model=router.kind.schemas.game,
        response_description="The game.",
        responses={200: headers.describe_answer_headers("ETag"), 304: {"description": "It has not changed."}},
        parameters=[headers.IF_NONE_MATCH],
    )
    async def read(request: Request) -> Response:
        """Everyone reads the same view, with no token. It holds no secret until the game is finished."""
        game = await router.load(request)
        answer_headers = {"ETag": headers.etag(game.version), "Cache-Control": "no-cache"}
        if game.version in headers.etag_versions(request.headers.get("if-none-match", "")):
            return Response(status_code=304, headers=answer_headers)
        return JsonResponse(router.kind.view(game), headers=answer_headers)


def _add_delete(router: GameRouter[Any], game_name: str) -> None:
    @router.delete(
        "/games/{id}",
        name=f"delete_{game_name}_game",
        status_code=204,
        response_description="The game is gone.",
        responses=problems(*TOKEN_PROBLEMS, *READ_PROBLEMS),
        openapi_extra={"parameters": [GAME_ID, headers.IF_MATCH], "security": BEARER},
    )
    async def delete(request: Request) -> Response:
        """Remove the game and its events for good. Needs the player's token."""
        services, attempt = Services.of(request), read_attempt(request)
        await services.games.delete(router.kind, attempt)
        services.streams.wake(attempt.game_id)
        return Response(status_code=204)


def _add_board(router: GameRouter[Any], game_name: str) -> None:
    @router.reading(
        "/board",
        name=f"get_{game_name}_board",
        response_class=PlainTextResponse,
        response_description="The board.",
    )
    async def board(request: Request) -> Response:
        """The game as plain text, for a terminal. Its layout is for people and may change."""
        return PlainTextResponse(router.kind.board((await router.load(request)).state))


def _add_events(router: GameRouter[Any], game_name: str) -> None:
    @router.reading(
        "/events",
        name=f"list_{game_name}_events",
        response_model=router.kind.schemas.events,
        response_description="One page of events.",
    )
    async def events(request: Request, query: Annotated[EventsQuery, Query()]) -> Response:
        """One event for each accepted move, oldest first."""
        game = await router.load(request)
        until = min(query.after + query.limit, game.version)
        items = ",".join(
            event.body for event in await Services.of(request).games.events(game.id, query.after, until)
        )
        next_after = until if until < game.version else "null"
        return JsonResponse(f'{{"items":[{items}],"next_after":{next_after}}}'.encode())


def _add_transcript(router: GameRouter[Any], game_name: str) -> None:
    @router.reading(
        "/transcript",
        name=f"get_{game_name}_transcript",
        response_model=router.kind.schemas.transcript,
        response_description="The transcript.",
        responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
    )
    async def whole(request: Request, query: Annotated[TranscriptQuery, Query()]) -> Response:
        """The game with all its events: what `dealordice verify` needs, once the game is finished."""
        games, game = Services.of(request).games, await router.load(request)
        if query.format == "csv":
            download = {"Content-Disposition": f'attachment; filename="{router.kind.name}-{game.id[:8]}.csv"'}
            return StreamingResponse(transcripts.as_csv(games, router.kind, game), 200, download, "text/csv")
        return StreamingResponse(transcripts.as_json(games, router.kind, game), media_type="application/json")


def _add_stream(router: GameRouter[Any], game_name: str) -> None:
    @router.reading(
        "/stream",
        name=f"stream_{game_name}_game",
        response_class=Response,
        response_description="Server-sent events.",
        responses={
            200: {"content": {"text/event-stream": {"itemSchema": sse.MESSAGE_SCHEMA}}},
            204: {"description": "`Last-Event-ID` was `end`, so there is nothing more."},
        },
        parameters=[headers.LAST_EVENT_ID],
    )
    async def stream(request: Request) -> Response:
        """A `state` message (the game) at once. After each change, a `move` message for each new event and
        then a `state`. A message's id is its version; a finished game's `state` has the id `end` and ends the
        stream. With `Last-Event-ID`, the missed moves come first. Deleting the game sends `deleted`."""
        last_id = request.headers.get("last-event-id", "").strip()
        try:
            seen = MAX_VERSION if last_id in ("", sse.END) else Whole(0, MAX_VERSION).read(last_id)
        except ValueError:
            raise InvalidRequest("/Last-Event-ID", f'Send a version, or "{sse.END}".') from None
        game = await router.load(request)
        if last_id == sse.END:
            return Response(status_code=204)
        return StreamResponse(Services.of(request), router.kind, game, resume_after=seen)
