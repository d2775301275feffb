"""Deal or No Deal over HTTP."""

from typing import Annotated

from fastapi import Query, Request, Response

from dealordice.api.game_router import GameRouter
from dealordice.api.game_routes import add_common_routes
from dealordice.api.route import JsonResponse
from dealordice.api.services import Services
from dealordice.deal import offers, requests
from dealordice.deal.advice import analyse, analyse_game
from dealordice.deal.analysis import Position
from dealordice.deal.bankers.guard import ask_plugin
from dealordice.deal.bankers.registry import strategies
from dealordice.deal.formats import FORMATS, HUMAN
from dealordice.deal.kind import DEAL
from dealordice.deal.rules import Game
from dealordice.deal.schemas import (
    BankerEntry,
    BankerList,
    DealAnalysis,
    DealGameAnalysis,
    FormatEntry,
    FormatList,
)
from dealordice.errors import BankerFailed, CaseUnavailable, TooManyCases, WrongPhase
from dealordice.fairness import Seeds
from dealordice.money import to_units

router = GameRouter(DEAL)


@router.creation(BankerFailed)
async def create_deal_game(request: Request, body: requests.NewDealGame) -> Response:
    """Start a game. Keep `token`, which every move needs, and `fairness.commitment`, to check the draw."""
    game = Game(body.rules(), Seeds.create(body.seed))
    return await router.create(request, body, game, with_banker=game.has_human_banker)


@router.move("pick", WrongPhase)
async def pick_case(request: Request, body: requests.PickRequest) -> Response:
    """Choose the case to keep. The prizes are dealt into the cases now, from both seeds."""
    return await router.play(request, body, lambda game: game.pick(body.case, body.client_seed))


@router.move("open", WrongPhase, CaseUnavailable, TooManyCases)
async def open_cases(request: Request, body: requests.OpenRequest) -> Response:
    """Open up to `left_to_open` cases. When the round has none left, the phase is `offer`."""
    cases, pointer = ([body.case], "/case") if body.case else (body.cases or [], "/cases")
    return await router.play(request, body, lambda game: game.open(cases, pointer))


@router.move("offer", WrongPhase, BankerFailed)
async def make_offer(request: Request, body: requests.OfferRequest) -> Response:
    """Ask for the banker's offer; asking again changes nothing. With the `human` banker, the holder of
    `banker_token` makes this move instead, and may correct the amount until the player decides."""
    quotes: dict[int, int] = {}
    while True:
        try:
            return await router.play(request, body, lambda game: offers.make_offer(game, body, quotes))
        except offers.QuoteNeeded as needed:
            waiting = needed.game
        quotes[waiting.round] = await ask_plugin(waiting.rules, waiting.situation())


@router.move("decision", WrongPhase)
async def decide_on_offer(request: Request, body: requests.DecisionRequest) -> Response:
    """Deal or no deal. Against a human banker, send `If-Match`, so that you answer the offer that you saw."""
    return await router.play(request, body, lambda game: game.decide(body.deal))


@router.move("swap", WrongPhase)
async def swap_case(request: Request, body: requests.SwapRequest) -> Response:
    """With two cases left, keep yours or take the other. Either ends the game."""
    return await router.play(request, body, lambda game: game.swap(body.swap))


add_common_routes(router)


@router.reading(
    "/analysis", BankerFailed, response_model=DealGameAnalysis, response_description="The analysis."
)
async def analyse_deal_game(request: Request, query: Annotated[requests.AnalysisQuery, Query()]) -> Response:
    """The odds now, from public facts only, with exact advice whenever an offer is due or on the table."""
    game = await router.load(request)
    return JsonResponse(await analyse_game(game.state, query, Services.of(request).solvers))


@router.guarded("/analysis", BankerFailed, response_model=DealAnalysis, response_description="The analysis.")
async def analyse_deal_position(request: Request, body: requests.DealAnalysisRequest) -> Response:
    """The same analysis with no game: give the rules and the prizes that remain."""
    rules = body.rules()
    position = Position.of_remaining(rules, body.remaining or rules.amounts)
    return JsonResponse(await analyse(position, body, Services.of(request).solvers))


@router.get("/formats", response_model=FormatList, response_description="The formats.")
async def list_formats() -> Response:
    """The ready-made games. Creating one can override any of its rules."""
    items = [
        FormatEntry(
            name=name,
            description=description,
            prizes=[to_units(amount) for amount in rules.amounts],
            currency=rules.currency,
            rounds=list(rules.rounds),
            banker=rules.banker,
            swap=rules.swap,
            columns=rules.columns,
        )
        for name, (description, rules) in FORMATS.items()
    ]
    return JsonResponse(FormatList(items=items))


@router.get("/bankers", response_model=BankerList, response_description="The bankers.")
async def list_bankers() -> Response:
    """The built-in bankers, any that the operator has installed, and `human`."""
    items = [
        BankerEntry(
            name=name,
            description=" ".join((banker.__doc__ or "").split()),
            options=banker.model_json_schema(),
        )
        for name, banker in strategies().items()
    ]
    human = BankerEntry(
        name=HUMAN,
        description="A person makes the offers, with the banker_token that creating the game returns.",
        options={"type": "object", "properties": {}, "additionalProperties": False},
    )
    return JsonResponse(BankerList(items=[*items, human]))
