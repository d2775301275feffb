"""A played game as data: flat rows for spreadsheets, and its moves made again for `verify`."""

from dealordice.chuck_a_luck.requests import NewDiceGame, RollRequest
from dealordice.chuck_a_luck.rules import Game
from dealordice.errors import InvalidRequest
from dealordice.fairness import Seeds
from dealordice.games.kind import Json

CSV_COLUMNS = (
    "version", "at", "type", "roll", "die1", "die2", "die3", "kind", "number", "amount", "net", "balance",
    "client_seed",
)  # fmt: skip


def csv_rows(event: Json) -> list[Json]:
    if event["type"] != "roll":
        return [event]
    dice = {f"die{place}": die for place, die in enumerate(event["dice"], 1)}
    return [{**event, **dice, **bet} for bet in event["bets"]]


def summary(game: Game) -> Json:
    return {
        "format": game.table,
        "phase": game.phase,
        "currency": "USD",
        "outcome": game.outcome,
        "winnings": game.balance - game.starting_balance if game.finished else None,
        "rolls": game.rolls,
        "starting_balance": game.starting_balance,
        "balance": game.balance,
    }


def restart(view: Json, seeds: Seeds) -> Game:
    return NewDiceGame(balance=view["starting_balance"], table=view["table"]).game(seeds)


def replay(game: Game, event: Json) -> Game:
    match event["type"]:
        case "roll":
            bets = [{name: bet[name] for name in ("amount", "kind", "number")} for bet in event["bets"]]
            roll = RollRequest.model_validate({"bets": bets, "client_seed": event["client_seed"]})
            return game.roll([stake.bet() for stake in roll.bets], roll.client_seed)
        case "quit":
            return game.quit()
    raise InvalidRequest("/type", "Chuck-a-Luck has no such move.")
