"""The only place where a game's state becomes something that a client sees."""

from dealordice.chuck_a_luck.messages import message, roll_message
from dealordice.chuck_a_luck.rules import Game, Roll
from dealordice.chuck_a_luck.schemas import DiceEvent, DiceGame, DiceRoll
from dealordice.engine.kind import Saved
from dealordice.engine.schemas import base_event, base_view


def view(saved: Saved[Game]) -> DiceGame:
    game = saved.state
    return {
        **base_view(saved, message(game)),
        "phase": game.phase,
        "table": game.table,
        "starting_balance": game.starting_balance,
        "balance": game.balance,
        "rolls": game.rolls,
        "roll_limit": game.roll_limit,
        "last_roll": _roll(game, game.last_roll) if game.last_roll else None,
        "result": {"outcome": game.outcome, "balance": game.balance} if game.outcome else None,
    }


def event(before: Game, saved: Saved[Game]) -> DiceEvent:
    game = saved.state
    if game.last_roll and game.rolls > before.rolls:
        return {**base_event(saved), "type": "roll", **_roll(game, game.last_roll)}
    return {**base_event(saved), "type": "quit"}


def _roll(game: Game, roll: Roll) -> DiceRoll:
    return {
        "roll": game.rolls,
        "dice": list(roll.dice),
        "bets": [
            {"kind": bet.kind, "number": bet.number, "amount": bet.amount, "net": net}
            for bet, net in zip(roll.bets, roll.nets, strict=True)
        ],
        "net": roll.net,
        "balance": game.balance,
        "client_seed": game.seeds.client or "",
        "message": roll_message(roll, game.balance),
    }
