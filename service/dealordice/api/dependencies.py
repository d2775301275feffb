"""What endpoints ask for in their signatures."""

from collections.abc import Callable, Hashable
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Path, Request, Security
from fastapi.security import APIKeyHeader

from dealordice.api.admission import Admission
from dealordice.api.disconnects import while_connected
from dealordice.api.headers import IdempotencyKey, IfMatch, Token
from dealordice.api.services import Services
from dealordice.engine.commands import Attempt
from dealordice.solver_queue import RunQuickly, Solve

T = TypeVar("T")

_API_KEY = APIKeyHeader(
    name="X-API-Key",
    scheme_name="api_key",
    description="Needed only on a server whose operator has set a key.",
    auto_error=False,
)


async def get_services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


AppServices = Annotated[Services, Depends(get_services)]
GameId = Annotated[str, Path(description="The game's id.")]
RoomId = Annotated[str, Path(description="The room's id.")]


async def require_api_key(
    key: Annotated[str | None, Security(_API_KEY)], token: Token, services: AppServices
) -> None:
    if not services.owner.has(token):
        services.admission.require_key(key or "")


async def require_owner(token: Token, services: AppServices) -> None:
    services.owner.require(token)


async def _client_address(request: Request) -> str:
    return request.client.host if request.client else ""


ClientAddress = Annotated[str, Depends(_client_address)]


class Quota(NamedTuple):
    admission: Admission
    address: str
    is_owners: bool = False

    def spend(self, count: int = 1) -> None:
        if not self.is_owners:  # A guest may share the owner's address, and must not lock the owner out.
            self.admission.count_creation(self.address, count)


async def _creation_quota(address: ClientAddress, token: Token, services: AppServices) -> Quota:
    return Quota(services.admission, address, services.owner.has(token))


async def _move_attempt(
    id: GameId, token: Token, key: IdempotencyKey = None, if_match: IfMatch = None
) -> Attempt:
    return Attempt(id, token, key, if_match)


async def _host_attempt(id: RoomId, token: Token, key: IdempotencyKey = None) -> Attempt:
    return Attempt(id, token, key)


async def _solver(request: Request, address: ClientAddress, services: AppServices) -> Solve:
    solve = services.solvers.for_address(address)

    async def solve_while_connected(solver: Callable[..., T], *arguments: Hashable, quick: bool = False) -> T:
        return await while_connected(request.receive, solve(solver, *arguments, quick=quick))

    return solve_while_connected


async def _quick_work(request: Request, address: ClientAddress, services: AppServices) -> RunQuickly:
    async def run_while_connected(function: Callable[..., T], *arguments: object) -> T:
        work = services.solvers.run_quickly(address, function, *arguments)
        return await while_connected(request.receive, work)

    return run_while_connected


CreationQuota = Annotated[Quota, Depends(_creation_quota)]
GameMoveAttempt = Annotated[Attempt, Depends(_move_attempt)]
Solver = Annotated[Solve, Depends(_solver)]
QuickWork = Annotated[RunQuickly, Depends(_quick_work)]
HostAttempt = Annotated[Attempt, Depends(_host_attempt)]
