"""What a seat's own game, in `apart`, takes from its room."""

from dealordice.api.services import Services
from dealordice.deal.odds.utility import Yardstick
from dealordice.deal.rooms.kind import DEAL_ROOMS
from dealordice.deal.rooms.rules import Board
from dealordice.deal.rules import Game
from dealordice.engine.kind import Saved
from dealordice.errors import WrongToken
from dealordice.rooms.transaction import RoomTransaction


async def yardstick_of(services: Services, game: Saved[Game]) -> Yardstick:
    if game.room is None:
        return Yardstick()
    return await services.rooms(DEAL_ROOMS).look(_room_id(game.room), lambda tx: tx.state.yardstick)


async def require_reviewer(services: Services, game: Saved[Game], token: str | None) -> None:
    """Anyone may review a lone game. A seat's game is for that seat and the host."""

    def check(tx: RoomTransaction[Board]) -> None:
        role = tx.role_of(token)
        if role != "host" and not (role == "seat" and tx.require_seat(token).standing.game_id == game.id):
            raise WrongToken("Only the seat that played this game, or the host, may read its review.")

    if game.room:
        await services.rooms(DEAL_ROOMS).look(_room_id(game.room), check)


def _room_id(path: str) -> str:
    return path.rpartition("/")[2]
