"""Chuck-a-Luck over HTTP."""

from fastapi import Request, Response

from dealordice.api.game_router import GameRouter
from dealordice.api.game_routes import add_common_routes
from dealordice.api.route import JsonResponse
from dealordice.api.services import Services
from dealordice.chuck_a_luck import requests
from dealordice.chuck_a_luck.kind import DICE
from dealordice.chuck_a_luck.rules import Game
from dealordice.chuck_a_luck.schemas import DiceAnalysis, TableBet, TableEntry, TableList
from dealordice.chuck_a_luck.solver import solve
from dealordice.chuck_a_luck.tables import DEFAULT_TABLE, NUMBER, TABLES, house_edge, outcomes
from dealordice.engine.schemas import NoFields
from dealordice.errors import InsufficientFunds
from dealordice.fairness import Seeds

router = GameRouter(DICE)


@router.creation()
async def create_dice_game(request: Request, body: requests.NewDiceGame) -> Response:
    """Start a game. Keep `token`, which every move needs, and `fairness.commitment`, to check the rolls."""
    return await router.create(request, body, body.game(Seeds.create(body.seed)))


@router.move("bets", InsufficientFunds)
async def place_bet(request: Request, body: requests.BetRequest) -> Response:
    """Place one bet and roll the three dice. An amount of 0 quits instead."""
    if body.amount == 0:
        return await router.play(request, body, Game.quit)
    return await router.play(request, body, lambda game: game.roll([body.bet()], body.client_seed, "/kind"))


@router.move("rolls", InsufficientFunds)
async def roll_dice(request: Request, body: requests.RollRequest) -> Response:
    """Place up to 20 bets on one roll."""
    bets = [stake.bet() for stake in body.bets]
    return await router.play(request, body, lambda game: game.roll(bets, body.client_seed))


@router.move("quit")
async def quit_dice_game(request: Request, body: NoFields) -> Response:
    """Leave with the balance. This finishes the game and reveals the server seed."""
    return await router.play(request, body, Game.quit)


add_common_routes(router)


@router.guarded("/analysis", response_model=DiceAnalysis, response_description="The analysis.")
async def analyse_dice_target(request: Request, body: requests.DiceAnalysisRequest) -> Response:
    """The exact chance of turning a balance into a target, and the stake that gives the best one."""
    if body.balance >= body.target:
        return JsonResponse(DiceAnalysis(best_chance=1, best_bet=0, bold_chance=1, timid_chance=1))
    plans = await Services.of(request).solvers.run(solve, body.table or DEFAULT_TABLE, body.target)
    return JsonResponse(
        DiceAnalysis(
            best_chance=float(plans.best[body.balance]),
            best_bet=int(plans.best_bets[body.balance]),
            bold_chance=float(plans.bold[body.balance]),
            timid_chance=float(plans.timid[body.balance]),
        )
    )


@router.get("/tables", response_model=TableList, response_description="The tables.")
async def list_tables() -> Response:
    """Each table's bets, with odds counted from all 216 rolls by the code that settles them."""
    items = [
        TableEntry(name=name, description=table.description, bets=[_bet(name, kind) for kind in table.bets])
        for name, table in TABLES.items()
    ]
    return JsonResponse(TableList(items=items))


def _bet(table: str, kind: str) -> TableBet:
    return {
        "kind": kind,
        "description": TABLES[table].bets[kind].description,
        "needs_number": kind == NUMBER,
        "house_edge": float(house_edge(table, kind)),
        "outcomes": [{"pays": pays, "ways": ways} for pays, ways in outcomes(table, kind).items()],
    }
