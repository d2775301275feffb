"""The routes that give a room's results: its standings, its podium, its series and its workbook."""

from collections.abc import AsyncGenerator, Callable
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Query, Response

from dealordice import errors
from dealordice.api.dependencies import AppServices, ClientAddress, RoomId
from dealordice.api.responses import CSV_CONTENT, XLSX_CONTENT, PiecewiseResponse, csv_response
from dealordice.api.rooms import downloads
from dealordice.api.rooms.decorators import RoomRouter
from dealordice.api.rooms.workbooks import add_results, read_results
from dealordice.api.services import Services
from dealordice.api.workbooks.builder import Builder, workbook_response
from dealordice.engine.schemas import CsvQuery
from dealordice.rooms.requests import StandingsQuery
from dealordice.rooms.schemas import Podium, Series, Standings
from dealordice.rooms.service import Rooms


class _Table(NamedTuple):
    """A table with a row for each seat, which is read in pages as JSON, or whole as CSV."""

    name: str
    description: str
    model: Any
    page: Callable[[Rooms[Any], str, int, int], AsyncGenerator[bytes]]
    csv: Callable[[Rooms[Any], str, bool], AsyncGenerator[bytes]]


_TABLES = (
    _Table(
        "standings", "Every seat, by score.", Standings, downloads.standings_page, downloads.standings_csv
    ),
    _Table(
        "series",
        "Every seat's total over the series, up to this room. An unfinished room adds nothing.",
        Series,
        downloads.series_page,
        downloads.series_csv,
    ),
)


def add_result_routes(router: RoomRouter[Any], game_name: str, of_this_kind: Any) -> None:
    for table in _TABLES:
        _add_table(router, game_name, of_this_kind, table)

    @router.under_room(
        "GET",
        "/podium",
        errors.WrongPhase,
        name=f"get_{game_name}_podium",
        response_description="The podium.",
    )
    async def podium(id: RoomId, rooms: Annotated[Rooms[Any], of_this_kind]) -> Podium:
        """Once the room is finished: the three highest distinct scores, among the seats that took part."""
        return await rooms.podium(id)


def add_workbook_route(router: RoomRouter[Any]) -> None:
    """For a game that has no sheets of its own to add."""
    game_name, of_this_kind = router.kind.game.short_name, Depends(router.rooms)

    @router.under_room(
        "GET",
        "/results.xlsx",
        name=f"get_{game_name}_results_xlsx",
        response_class=Response,
        response_description="The workbook.",
        responses={200: XLSX_CONTENT},
    )
    async def workbook(
        id: RoomId, rooms: Annotated[Rooms[Any], of_this_kind], services: AppServices, address: ClientAddress
    ) -> Response:
        """A sheet each for the standings, the series if there is one, and the room's facts."""

        async def fill(book: Builder) -> None:
            await add_results(book, await rooms.look(id, read_results))

        return workbook_response(services, address, fill, "results", id)


def _add_table(router: RoomRouter[Any], game_name: str, of_this_kind: Any, table: _Table) -> None:
    def as_csv(id: str, format: str, rooms: Rooms[Any], services: Services) -> Response:
        return csv_response(services.downloads.pace(table.csv(rooms, id, format == "excel")), table.name, id)

    @router.under_room(
        "GET",
        f"/{table.name}",
        name=f"get_{game_name}_{table.name}",
        description=table.description,
        response_model=table.model,
        response_description=f"One page of the {table.name}, or as CSV, every row.",
        responses={200: CSV_CONTENT},
    )
    async def read(
        id: RoomId,
        query: Annotated[StandingsQuery, Query()],
        rooms: Annotated[Rooms[Any], of_this_kind],
        services: AppServices,
    ) -> Response:
        if query.format != "json":
            return as_csv(id, query.format, rooms, services)
        parts = table.page(rooms, id, query.offset, query.limit)
        return PiecewiseResponse(services.downloads.pace(parts), "application/json")

    @router.under_room(
        "GET",
        f"/{table.name}.csv",
        name=f"get_{game_name}_{table.name}_csv",
        description=f"The same as `/{table.name}?format=csv`, for generated clients, "
        "which expect one type of a route.",
        response_class=Response,
        response_description="A row for each seat.",
        responses={200: CSV_CONTENT},
    )
    async def read_csv(
        id: RoomId,
        query: Annotated[CsvQuery, Query()],
        rooms: Annotated[Rooms[Any], of_this_kind],
        services: AppServices,
    ) -> Response:
        return as_csv(id, query.format, rooms, services)
