"""Chuck-a-Luck over HTTP."""

from typing import Annotated

from fastapi import Depends, Response

from dealordice.api import outputs
from dealordice.api.dependencies import CreationQuota, GameMoveAttempt, Solver
from dealordice.api.games.decorators import GameRouter
from dealordice.api.games.endpoints import add_common_routes
from dealordice.api.responses import created_response, move_response
from dealordice.chuck_a_luck import requests, solver
from dealordice.chuck_a_luck.kind import DICE
from dealordice.chuck_a_luck.rules import Game
from dealordice.chuck_a_luck.schemas import DiceAnalysis, TableBet, TableEntry, TableList
from dealordice.chuck_a_luck.tables import DEFAULT_TABLE, NUMBER, TABLES, house_edge, outcomes
from dealordice.engine.games import Games
from dealordice.engine.schemas import NoFields
from dealordice.errors import InsufficientFunds

router = GameRouter(DICE)
DiceGames = Annotated[Games[Game], Depends(router.games)]


@router.creation()
async def create_dice_game(body: requests.NewDiceGame, quota: CreationQuota, games: DiceGames) -> Response:
    """Start a game. Keep `token`, which every move needs, and `fairness.commitment`, to check the rolls."""
    seeds = body.seeds()
    quota.spend()
    return created_response(await games.create(body.game(seeds), body.title, body.player))


@router.move("bets", InsufficientFunds)
async def place_bet(body: requests.BetRequest, attempt: GameMoveAttempt, games: DiceGames) -> Response:
    """Place one bet and roll the three dice. An amount of 0 quits instead."""
    return move_response(await games.play(attempt, body))


@router.move("rolls", InsufficientFunds)
async def roll_dice(body: requests.RollRequest, attempt: GameMoveAttempt, games: DiceGames) -> Response:
    """Place up to 20 bets on one roll."""
    return move_response(await games.play(attempt, body))


@router.move("quit")
async def quit_dice_game(body: NoFields, attempt: GameMoveAttempt, games: DiceGames) -> Response:
    """Leave with the balance. This finishes the game and reveals the server seed."""
    return move_response(await games.play(attempt, requests.QuitRequest()))


add_common_routes(router)


@router.guarded("/analysis", outputs.returned("The analysis."))
async def analyse_dice_target(body: requests.DiceAnalysisRequest, solve: Solver) -> DiceAnalysis:
    """The exact chance of turning a balance into a target, and the stake that gives the best one."""
    if body.balance >= body.target:
        return {"best_chance": 1, "best_bet": 0, "bold_chance": 1, "timid_chance": 1}
    plans = await solve(solver.solve, body.table or DEFAULT_TABLE, body.target)
    return {
        "best_chance": float(plans.best[body.balance]),
        "best_bet": int(plans.best_bets[body.balance]),
        "bold_chance": float(plans.bold[body.balance]),
        "timid_chance": float(plans.timid[body.balance]),
    }


@router.get("/tables", response_description="The tables.")
async def list_tables() -> TableList:
    """Each table's bets, with odds counted from all 216 rolls by the code that settles them."""
    items = [
        TableEntry(name=name, description=table.description, bets=[_bet(name, kind) for kind in table.bets])
        for name, table in TABLES.items()
    ]
    return {"items": items}


def _bet(table: str, kind: str) -> TableBet:
    return {
        "kind": kind,
        "description": TABLES[table].bets[kind].description,
        "needs_number": kind == NUMBER,
        "house_edge": float(house_edge(table, kind)),
        "outcomes": [{"pays": pays, "ways": ways} for pays, ways in outcomes(table, kind).items()],
    }
