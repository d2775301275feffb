"""The routes that every game has."""

from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Query, Response
from fastapi.responses import PlainTextResponse

from dealordice.api import outputs
from dealordice.api.dependencies import AppServices, ClientAddress, GameId
from dealordice.api.games import transcripts
from dealordice.api.games.decorators import CHANGE_PROBLEMS, READ_PROBLEMS, GameRouter
from dealordice.api.games.feed import GameFeed
from dealordice.api.headers import IfMatch, IfNoneMatch, LastEventId, Token
from dealordice.api.problems import TOKEN_PROBLEMS
from dealordice.api.responses import (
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


def add_common_routes(router: GameRouter[Any]) -> None:
    _add_game_routes(router)
    _add_history_routes(router)


def _add_game_routes(router: GameRouter[Any]) -> None:
    KindGames = Annotated[Games[Any], Depends(router.games)]
    schemas = router.kind.schemas

    @router.reading("", outputs.versioned(schemas.game, "The game."))
    async def get_kind_game(id: GameId, games: KindGames, seen: IfNoneMatch = None) -> Response:
        """Everyone reads the same view, with no token. It holds no secret until the game is finished."""
        game = await games.read(id)
        return versioned_response(game.version, game.view, seen)

    @router.declare(
        "DELETE", "/games/{id}", outputs.gone("The game is gone."), *CHANGE_PROBLEMS, *READ_PROBLEMS
    )
    async def delete_kind_game(
        id: GameId, token: Token, games: KindGames, if_match: IfMatch = None
    ) -> Response:
        """Remove the game for good. Needs the player's token or the owner's, and is not for a seat's game."""
        await games.delete(Attempt(id, token, if_match=if_match))
        return Response(status_code=204)

    @router.reading("/role", outputs.json(GameRole, "The token's role."), *TOKEN_PROBLEMS)
    async def get_kind_game_role(id: GameId, token: Token, games: KindGames) -> Response:
        """Whose token this is. It changes nothing, so a front-end can check a link before it is needed."""
        return private_response(GameRole(role=await games.role(id, token)))

    @router.reading("/board", outputs.text("The board."))
    async def get_kind_board(id: GameId, games: KindGames) -> Response:
        """The game as plain text, for a terminal. Its layout is for people and may change."""
        return PlainTextResponse(games.kind.board((await games.read(id)).state))


def _add_history_routes(router: GameRouter[Any]) -> None:
    KindGames = Annotated[Games[Any], Depends(router.games)]
    schemas = router.kind.schemas

    @router.reading("/events", outputs.json(schemas.events, "One page of events."))
    async def list_kind_events(
        id: GameId, query: Annotated[EventsQuery, Query()], games: KindGames, services: AppServices
    ) -> Response:
        """One event for each accepted move, oldest first."""
        page = transcripts.event_page(games, await games.read(id), query.after, query.limit)
        return PiecewiseResponse(services.downloads.pace(page), "application/json")

    @router.reading("/transcript", outputs.json(schemas.transcript, "The transcript."))
    async def get_kind_transcript(
        id: GameId, query: Annotated[TranscriptQuery, Query()], games: KindGames, services: AppServices
    ) -> Response:
        """The game with all its events: what `dealordice verify` needs, once the game is finished."""
        if query.format != "json":
            return await _csv_transcript(id, query.format, games, services)
        parts = transcripts.as_json(games, await games.read(id))
        return PiecewiseResponse(services.downloads.pace(parts), "application/json")

    @router.reading("/transcript.csv", outputs.csv("A row for each event, case opened or bet."))
    async def get_kind_transcript_csv(
        id: GameId, query: Annotated[CsvQuery, Query()], games: KindGames, services: AppServices
    ) -> Response:
        """The same as `/transcript?format=csv`, for generated clients, which expect one type of a route."""
        return await _csv_transcript(id, query.format, games, services)

    @router.reading("/transcript.xlsx", outputs.WORKBOOK)
    async def get_kind_transcript_xlsx(
        id: GameId, games: KindGames, services: AppServices, address: ClientAddress
    ) -> Response:
        """A workbook with the rows of `/transcript.csv`, and a sheet of the game's facts."""
        fill = partial(transcripts.fill_workbook, games, await games.read(id))
        return workbook_response(services, address, fill, "transcript")

    @router.reading("/stream", outputs.ENDING_STREAM)
    async def stream_kind_game(
        id: GameId, games: KindGames, services: AppServices, seen: LastEventId = None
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
