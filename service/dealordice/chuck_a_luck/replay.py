"""Makes a transcript's moves again, for `verify`."""

from dealordice.chuck_a_luck.requests import NewDiceGame, RollRequest
from dealordice.chuck_a_luck.rules import Game
from dealordice.engine.kind import Json
from dealordice.errors import InvalidRequest
from dealordice.fairness import Seeds
from dealordice.moves import Move


def restart(view: Json, seeds: Seeds) -> Game:
    return NewDiceGame(balance=view["starting_balance"], table=view["table"]).game(seeds)


def replay(game: Game, event: Json) -> Move[Game]:
    match event["type"]:
        case "roll":
            bets = [{name: bet[name] for name in ("amount", "kind", "number")} for bet in event["bets"]]
            return RollRequest.model_validate({"bets": bets, "client_seed": event["client_seed"]}).apply(game)
        case "quit":
            return game.quit()
    raise InvalidRequest("/type", "Chuck-a-Luck has no such move.")
