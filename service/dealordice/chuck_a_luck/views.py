"""A game and its events as clients see them."""

import functools

from dealordice.chuck_a_luck.messages import message, roll_message
from dealordice.chuck_a_luck.rules import Game, Quit, Rolled
from dealordice.chuck_a_luck.schemas import DiceEvent, DiceGame, DiceRoll, RollFields, WinningBet
from dealordice.chuck_a_luck.tables import FACES, NUMBER, TABLES, Dice
from dealordice.engine.kind import Saved
from dealordice.engine.schemas import EventBase, base_view


def view(saved: Saved[Game]) -> DiceGame:
    game = saved.state
    last = game.last_roll and Rolled(
        game.rolls, game.last_roll, game.balance, game.seeds.client or "", game.currency
    )
    return {
        **base_view(saved, message(game)),
        "phase": game.phase,
        "table": game.table,
        "currency": game.currency,
        "starting_balance": game.starting_balance,
        "balance": game.balance,
        "rolls": game.rolls,
        "roll_limit": game.roll_limit,
        "last_roll": last_roll_view(game.table, last) if last else None,
        "result": {"outcome": game.outcome, "balance": game.balance} if game.outcome else None,
    }


def event(happened: Rolled | Quit, version: int, at: str) -> DiceEvent:
    base: EventBase = {"version": version, "at": at}
    if isinstance(happened, Rolled):
        return {**base, "type": "roll", **_roll_view(happened)}
    return {**base, "type": "quit"}


def last_roll_view(table: str, rolled: Rolled) -> DiceRoll:
    return {**_roll_view(rolled), "winning_bets": winning_bets(table, rolled.roll.dice)}


@functools.cache  # A table has only 216 rolls. Views share each list, and never change it.
def winning_bets(table: str, dice: Dice) -> list[WinningBet]:
    return [
        {"kind": name, "number": number, "pays": pays}
        for name, kind in TABLES[table].bets.items()
        for number in (FACES if name == NUMBER else [None])
        if (pays := kind.pays(dice, number)) > 0
    ]


def _roll_view(rolled: Rolled) -> RollFields:
    roll = rolled.roll
    return {
        "roll": rolled.number,
        "dice": list(roll.dice),
        "bets": [
            {"kind": bet.kind, "number": bet.number, "amount": bet.amount, "net": net}
            for bet, net in zip(roll.bets, roll.nets, strict=True)
        ],
        "net": roll.net,
        "balance": rolled.balance,
        "client_seed": rolled.client_seed,
        "message": roll_message(roll, rolled.balance, rolled.currency),
    }
