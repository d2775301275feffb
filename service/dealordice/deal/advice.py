"""Puts together the answer to an analysis request."""

from dealordice.deal import analysis
from dealordice.deal.analysis import Position
from dealordice.deal.analysis_requests import AnalysisQuery, DealAnalysisRequest
from dealordice.deal.bankers.guard import ask_plugin
from dealordice.deal.bankers.registry import BUILT_IN
from dealordice.deal.formats import HUMAN
from dealordice.deal.rules import Game
from dealordice.deal.schemas import Advice, DealAnalysis, DealGameAnalysis, PastOffer
from dealordice.deal.solver import Utility, play_on_value
from dealordice.money import mean, to_units
from dealordice.solver_queue import Solve

Options = AnalysisQuery | DealAnalysisRequest


async def analyse_game(game: Game, options: Options, solve: Solve) -> DealGameAnalysis:
    history = [
        PastOffer(round=number, offer=to_units(offer.prize.amount), mean=to_units(then))
        for number, (offer, then) in enumerate(
            zip(game.offers, analysis.means_at_offers(game), strict=True), 1
        )
    ]
    return {**await analyse(Position.of_game(game), options, solve), "history": history}


async def analyse(position: Position, options: Options, solve: Solve) -> DealAnalysis:
    remaining = position.situation.remaining
    offer = await _default_offer(position) if options.offer is None else options.offer
    note = "Advice was not asked for." if options.advice is False else position.why_no_advice()
    return {
        "mean": to_units(mean(remaining)),
        "median": to_units(analysis.median(remaining)),
        "stdev": to_units(analysis.stdev(remaining)),
        "offer": to_units(offer),
        "chance_case_beats_offer": analysis.chance_of_more_than(offer, remaining),
        "quotes": {
            name: to_units(quote)
            for name, quote in analysis.quotes(position.rules, position.situation).items()
        },
        "advice": None if note else await _advice(position, offer, options, solve),
        "advice_note": note,
    }


async def _default_offer(position: Position) -> int:
    if position.offer_on_table is not None:
        return position.offer_on_table
    # A plug-in is only ever shown positions in which an offer is due.
    if position.at_offer and position.rules.banker not in (*BUILT_IN, HUMAN):
        return await ask_plugin(position.rules, position.situation)
    return position.opponent()[1].offer(position.situation)


async def _advice(position: Position, offer: int, options: Options, solve: Solve) -> Advice:
    name, banker = position.opponent()
    risk_aversion = 1 if options.risk_aversion is None else to_units(options.risk_aversion)
    wealth = options.wealth or max(1, mean(position.situation.prizes))
    value = round(await solve(play_on_value, position.situation, banker, Utility(risk_aversion, wealth)))
    return {
        "action": "deal" if offer >= value else "no_deal",
        "play_on_value": to_units(value),
        "risk_aversion": risk_aversion,
        "wealth": to_units(wealth),
        "banker": name,
    }
