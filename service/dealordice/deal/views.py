"""A game and its events as clients see them. Only this, board.py and messages.py may reveal a case."""

from dealordice.deal.events import (
    Decided,
    Event,
    Offered,
    OfferedLater,
    Opened,
    Picked,
    Revealed,
    Skipped,
    Swapped,
    Undone,
)
from dealordice.deal.messages import message
from dealordice.deal.rules import Game
from dealordice.deal.schemas import BoardFields, Case, DealEvent, DealGame, DealResult, OpenedCase, RoundOffer
from dealordice.engine.kind import Saved
from dealordice.engine.schemas import EventBase, base_view
from dealordice.money import to_units


def view(saved: Saved[Game]) -> DealGame:
    game = saved.state
    return {
        **base_view(saved, message(game)),
        "phase": game.phase,
        **board_view(game),
        "offers": offers_view(game),
        "later_offers": [
            {"round": number, "amount": to_units(amount), "label": label}
            for number, (amount, label) in enumerate(game.later_offers, len(game.offers) + 1)
        ],
        "result": _result(game) if game.finished else None,
    }


def board_view(game: Game) -> BoardFields:
    rules, offer = game.rules, game.offer_on_table
    return {
        "rules": {
            "format": rules.format,
            "currency": rules.currency,
            "rounds": list(rules.rounds),
            "banker": rules.banker,
            "banker_options": rules.banker_options,
            "swap": rules.swap,
            "columns": rules.columns,
            "whole_offers": rules.whole_offers,
            "play_out": rules.play_out,
        },
        "cases": _cases(game),
        "prizes": [
            {"amount": to_units(amount), "label": label, "in_play": in_play}
            for (amount, label), in_play in game.board()
        ],
        "held_case": game.held or None,
        "round": game.round,
        "left_to_open": game.left_to_open,
        "offer": None if offer is None else to_units(offer),
    }


def offers_view(game: Game) -> list[RoundOffer]:
    return [
        {
            "round": number,
            "amount": to_units(made.prize.amount),
            "label": made.prize.label,
            "accepted": made.accepted,
        }
        for number, made in enumerate(game.offers, 1)
    ]


def event(happened: Event, version: int, at: str) -> DealEvent:
    base: EventBase = {"version": version, "at": at}
    match happened:
        case Picked(case, client_seed):
            return {**base, "type": "pick", "case": case, "client_seed": client_seed}
        case Opened(prizes):
            cases = [
                OpenedCase(number=number, amount=to_units(amount), label=label)
                for number, (amount, label) in prizes.items()
            ]
            return {**base, "type": "open", "cases": cases}
        case Offered(number, (amount, label)):
            return {**base, "type": "offer", "round": number, "amount": to_units(amount), "label": label}
        case Decided(deal):
            return {**base, "type": "decision", "deal": deal}
        case Swapped(swap, held):
            return {**base, "type": "swap", "swap": swap, "held_case": held}
        case OfferedLater(number, (amount, label)):
            return {
                **base,
                "type": "later_offer",
                "round": number,
                "amount": to_units(amount),
                "label": label,
            }
        case Skipped():
            return {**base, "type": "finish"}
        case Revealed(case, (amount, label)):
            return {**base, "type": "reveal", "case": case, "amount": to_units(amount), "label": label}
        case Undone(case):
            return {**base, "type": "undo", "case": case}


def _cases(game: Game) -> list[Case]:
    cases: list[Case] = [
        {"number": number, "state": "closed", "amount": None, "label": None} for number in game.cases
    ]
    for number in filter(game.knows, game.cases) if game.finished else game.opened:
        amount, cases[number - 1]["label"] = game.prize_in(number)
        cases[number - 1]["amount"] = to_units(amount)
    for number in game.opened:
        cases[number - 1]["state"] = "opened"
    if game.held:
        cases[game.held - 1]["state"] = "held"
    return cases


def _result(game: Game) -> DealResult:
    result = game.result()
    return {
        "outcome": result.outcome,
        "winnings": to_units(result.taken.amount),
        "swapped": game.swapped,
        "held_amount": to_units(result.held.amount),
        "held_label": result.held.label,
        "other_amount": to_units(result.other.amount) if result.other else None,
        "other_label": result.other.label if result.other else None,
        "verdict": result.verdict,
    }
