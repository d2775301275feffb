"""The games that this service runs. A new game is one folder and one entry here."""

from typing import Any

from dealordice.api.games.decorators import GameRouter
from dealordice.chuck_a_luck import routes as chuck_a_luck
from dealordice.deal import routes as deal

ROUTERS: tuple[GameRouter[Any], ...] = (deal.router, chuck_a_luck.router)
KINDS = {router.kind.name: router.kind for router in ROUTERS}
