"""The games that this service runs. A new game is one folder and its entries here."""

from typing import Any

from dealordice.api.games.decorators import GameRouter
from dealordice.api.rooms.decorators import RoomRouter
from dealordice.chuck_a_luck import routes as chuck_a_luck
from dealordice.chuck_a_luck.rooms import routes as chuck_a_luck_rooms
from dealordice.deal import routes as deal
from dealordice.deal.rooms import odds_routes as deal_room_odds
from dealordice.deal.rooms import routes as deal_rooms
from dealordice.quiz import routes as quiz
from dealordice.quiz.rooms import routes as quiz_rooms

GAME_ROUTERS: tuple[GameRouter[Any], ...] = (deal.router, chuck_a_luck.router, quiz.router)
ROOM_ROUTERS: tuple[RoomRouter[Any], ...] = (
    deal_rooms.router,
    deal_room_odds.router,
    chuck_a_luck_rooms.router,
    quiz_rooms.router,
)
KINDS = {router.kind.name: router.kind for router in GAME_ROUTERS}
ROOM_KINDS = {router.kind.name: router.kind for router in ROOM_ROUTERS}
