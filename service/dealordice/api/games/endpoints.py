"""The routes that every game has."""

from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Query, Response
from fastapi.responses import PlainTextResponse

from dealordice.api.dependencies import AppServices, ClientAddress, GameId
from dealordice.api.games import transcripts
from dealordice.api.games.decorators import CHANGE_PROBLEMS, READ_PROBLEMS, GameRouter
from dealordice.api.games.feed import GameFeed
from dealordice.api.headers import IfMatch, IfNoneMatch, LastEventId, Token, response_headers
from dealordice.api.problems import TOKEN_PROBLEMS, problems
from dealordice.api.responses import (
    CSV_CONTENT,
    XLSX_CONTENT,
    PiecewiseResponse,
    csv_response,
    private_response,
    stream_response,
    versioned_response,
)
from dealordice.api.services import Services
from dealordice.api.workbooks.builder import workbook_response
from dealordice.engine.commands import Attempt
from dealordice.engine.games import Games
from dealordice.engine.schemas import CsvQuery, EventsQuery, GameRole, TranscriptQuery
from dealordice.streams import sse


def add_common_routes(router: GameRouter[Any]) -> None:
    _add_game_routes(router, router.kind.short_name, Depends(router.games))
    _add_history_routes(router, router.kind.short_name, Depends(router.games))


def _add_game_routes(router: GameRouter[Any], game_name: str, of_this_kind: Any) -> None:
    @router.reading(
        "",
        name=f"get_{game_name}_game",
        response_model=router.kind.schemas.game,
        response_description="The game.",
        responses={200: response_headers("ETag"), 304: {"description": "It has not changed."}},
    )
    async def read(
        id: GameId, games: Annotated[Games[Any], of_this_kind], seen: IfNoneMatch = None
    ) -> Response:
        """Everyone reads the same view, with no token. It holds no secret until the game is finished."""
        game = await games.read(id)
        return versioned_response(game.version, game.view, seen)

    @router.delete(
        "/games/{id}",
        name=f"delete_{game_name}_game",
        status_code=204,
        response_description="The game is gone.",
        responses=problems(*CHANGE_PROBLEMS, *READ_PROBLEMS),
    )
    async def delete(
        id: GameId, token: Token, games: Annotated[Games[Any], of_this_kind], if_match: IfMatch = None
    ) -> Response:
        """Remove the game for good. Needs the player's token, and is not for a seat's game."""
        await games.delete(Attempt(id, token, if_match=if_match))
        return Response(status_code=204)

    @router.reading(
        "/role",
        *TOKEN_PROBLEMS,
        name=f"get_{game_name}_game_role",
        response_model=GameRole,
        response_description="The token's role.",
    )
    async def role(id: GameId, token: Token, games: Annotated[Games[Any], of_this_kind]) -> Response:
        """Whose token this is. It changes nothing, so a front-end can check a link before it is needed."""
        return private_response(GameRole(role=await games.role(id, token)))

    @router.reading(
        "/board",
        name=f"get_{game_name}_board",
        response_class=PlainTextResponse,
        response_description="The board.",
    )
    async def board(id: GameId, games: Annotated[Games[Any], of_this_kind]) -> Response:
        """The game as plain text, for a terminal. Its layout is for people and may change."""
        return PlainTextResponse(games.kind.board((await games.read(id)).state))


def _add_history_routes(router: GameRouter[Any], game_name: str, of_this_kind: Any) -> None:
    @router.reading(
        "/events",
        name=f"list_{game_name}_events",
        response_model=router.kind.schemas.events,
        response_description="One page of events.",
    )
    async def events(
        id: GameId,
        query: Annotated[EventsQuery, Query()],
        games: Annotated[Games[Any], of_this_kind],
        services: AppServices,
    ) -> Response:
        """One event for each accepted move, oldest first."""
        page = transcripts.event_page(games, await games.read(id), query.after, query.limit)
        return PiecewiseResponse(services.downloads.pace(page), "application/json")

    @router.reading(
        "/transcript",
        name=f"get_{game_name}_transcript",
        response_model=router.kind.schemas.transcript,
        response_description="The transcript.",
        responses={200: CSV_CONTENT},
    )
    async def transcript(
        id: GameId,
        query: Annotated[TranscriptQuery, Query()],
        games: Annotated[Games[Any], of_this_kind],
        services: AppServices,
    ) -> Response:
        """The game with all its events: what `dealordice verify` needs, once the game is finished."""
        if query.format != "json":
            return await _csv_transcript(id, query.format, games, services)
        parts = transcripts.as_json(games, await games.read(id))
        return PiecewiseResponse(services.downloads.pace(parts), "application/json")

    @router.reading(
        "/transcript.csv",
        name=f"get_{game_name}_transcript_csv",
        response_class=Response,
        response_description="A row for each event, case opened or bet.",
        responses={200: CSV_CONTENT},
    )
    async def transcript_csv(
        id: GameId,
        query: Annotated[CsvQuery, Query()],
        games: Annotated[Games[Any], of_this_kind],
        services: AppServices,
    ) -> Response:
        """The same as `/transcript?format=csv`, for generated clients, which expect one type of a route."""
        return await _csv_transcript(id, query.format, games, services)

    @router.reading(
        "/transcript.xlsx",
        name=f"get_{game_name}_transcript_xlsx",
        response_class=Response,
        response_description="The workbook.",
        responses={200: XLSX_CONTENT},
    )
    async def transcript_xlsx(
        id: GameId, games: Annotated[Games[Any], of_this_kind], services: AppServices, address: ClientAddress
    ) -> Response:
        """A workbook with the rows of `/transcript.csv`, and a sheet of the game's facts."""
        fill = partial(transcripts.fill_workbook, games, await games.read(id))
        return workbook_response(services, address, fill, games.kind.name, id)

    @router.reading(
        "/stream",
        name=f"stream_{game_name}_game",
        response_class=Response,
        response_description="Server-sent events.",
        responses={
            200: {"content": sse.OPENAPI_CONTENT},
            204: {"description": "`Last-Event-ID` was `end`, so there is nothing more."},
        },
    )
    async def stream(
        id: GameId,
        games: Annotated[Games[Any], of_this_kind],
        services: AppServices,
        seen: LastEventId = None,
    ) -> Response:
        """A `state` message (the game) at once. After each change, a `move` message for each new event and
        then a `state`. A message's id is its version; a finished game's `state` has the id `end` and ends the
        stream. With `Last-Event-ID`, the missed moves come first. Deleting the game sends `deleted`."""
        if isinstance(seen, str):
            await games.read(id)
            return Response(status_code=204)
        return stream_response(services.streams.follow(GameFeed(games), id, seen))


async def _csv_transcript(id: str, format: str, games: Games[Any], services: Services) -> Response:
    parts = transcripts.as_csv(games, await games.read(id), excel=format == "excel")
    return csv_response(services.downloads.pace(parts), games.kind.name, id)
