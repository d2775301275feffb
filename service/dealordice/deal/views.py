"""The only place where a game's state becomes something that a client sees."""

from dealordice.deal.messages import message
from dealordice.deal.rules import Game
from dealordice.deal.schemas import Case, DealEvent, DealGame, DealResult, OpenedCase
from dealordice.engine.kind import Saved
from dealordice.engine.schemas import base_event, base_view
from dealordice.money import to_units


def view(saved: Saved[Game]) -> DealGame:
    game = saved.state
    rules, offer = game.rules, game.offer_on_table
    return {
        **base_view(saved, message(game)),
        "phase": game.phase,
        "rules": {
            "format": rules.format,
            "currency": rules.currency,
            "rounds": list(rules.rounds),
            "banker": rules.banker,
            "banker_options": rules.banker_options,
            "swap": rules.swap,
            "columns": rules.columns,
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
        "offers": [
            {
                "round": number,
                "amount": to_units(made.prize.amount),
                "label": made.prize.label,
                "accepted": made.accepted,
            }
            for number, made in enumerate(game.offers, 1)
        ],
        "result": _result(game) if game.finished else None,
    }


def event(before: Game, saved: Saved[Game]) -> DealEvent:
    """A move is told by the phase that it led to, or else by the one that it left."""
    game, base = saved.state, base_event(saved)
    if game.phase == "decide":
        amount, label = game.offers[-1].prize
        return {**base, "type": "offer", "round": game.round, "amount": to_units(amount), "label": label}
    match before.phase:
        case "pick":
            return {**base, "type": "pick", "case": game.held, "client_seed": game.seeds.client or ""}
        case "open":
            cases = [_opened(game, number) for number in game.opened[len(before.opened) :]]
            return {**base, "type": "open", "cases": cases}
        case "decide":
            return {**base, "type": "decision", "deal": bool(game.offers[-1].accepted)}
        case _:
            return {**base, "type": "swap", "swap": game.swapped, "held_case": game.held}


def _cases(game: Game) -> list[Case]:
    cases: list[Case] = [
        {"number": number, "state": "closed", "amount": None, "label": None} for number in game.cases
    ]
    for number in game.cases if game.finished else game.opened:
        amount, cases[number - 1]["label"] = game.prize_in(number)
        cases[number - 1]["amount"] = to_units(amount)
    for number in game.opened:
        cases[number - 1]["state"] = "opened"
    if game.held:
        cases[game.held - 1]["state"] = "held"
    return cases


def _opened(game: Game, number: int) -> OpenedCase:
    amount, label = game.prize_in(number)
    return {"number": number, "amount": to_units(amount), "label": label}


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
