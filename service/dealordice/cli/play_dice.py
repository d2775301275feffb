"""Chuck-a-Luck in the terminal."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Annotated, Any

import typer

from dealordice.chuck_a_luck.rules import CANNOT_AFFORD
from dealordice.cli import resume, terminal, typed
from dealordice.cli.client import GameClient
from dealordice.cli.env_file import EnvFile
from dealordice.cli.terminal import InvalidInput, ask, money, say
from dealordice.money import MAX_UNITS

_PIPS = {
    1: ("     ", "  o  ", "     "),
    2: ("o    ", "     ", "    o"),
    3: ("o    ", "  o  ", "    o"),
    4: ("o   o", "     ", "o   o"),
    5: ("o   o", "  o  ", "o   o"),
    6: ("o   o", "o   o", "o   o"),
}


def play_dice(
    table: typed.Table = None,
    balance: typed.Balance = None,
    currency: terminal.Currency = None,
    entered: Annotated[
        bool, typer.Option("--entered", help="Use real dice: type what they show after each bet.")
    ] = False,
    seed: terminal.Seed = None,
    title: terminal.Title = None,
    player: terminal.Player = None,
    url: terminal.Url = None,
    api_key: terminal.ApiKey = None,
    _: EnvFile = None,
    game_id: resume.GameId = None,
    token: resume.Token = None,
    commitment: resume.Commitment = None,
) -> None:
    """Play Chuck-a-Luck. Bet 0 to quit."""
    start = typed.flag_amount("--balance", balance)
    fields = {"table": table, "balance": start, "seed": seed, "title": title, "player": player}
    fields |= {"currency": currency} | terminal.draws(entered, seed)
    ticket = resume.ticket(game_id, token, commitment)
    with terminal.playing("chuck-a-luck", fields, ticket, url, api_key) as client:
        [bets] = [
            item["bets"] for item in client.ask("tables")["items"] if item["name"] == client.game["table"]
        ]
        for bet in bets:
            say(f"{bet['kind']}: {bet['description']}")
        say("Bet 0 to quit.\n")
        odds = partial(_show_odds, client, bets)
        side_bets = [bet["kind"] for bet in bets if not bet["needs_number"]]
        question = "Which number, from 1 to 6?"
        if side_bets:
            question += f" Or {', '.join(side_bets)}. Name several to stake as much on each."

        while client.game["actions"]:
            if stake := ask(client.game["message"], partial(_stake, client.game), odds):
                ask(question, partial(_roll, client, stake, side_bets, odds), odds)
                _show_roll(client.game["last_roll"])
            else:
                client.move("quit")


def _stake(game: dict[str, Any], answer: str) -> int:
    currency = game["currency"]
    digits = "0" if answer in ("q", "quit", "exit") else typed.amount(answer)
    if digits is None or (stake := Decimal(digits)) != stake.to_integral_value():
        units = "dollars" if currency == "USD" else currency
        raise InvalidInput(f"Type a whole number of {units}, such as 5, or 0 to quit.")
    if stake > game["balance"]:
        raise InvalidInput(CANNOT_AFFORD)
    if stake > MAX_UNITS:
        raise InvalidInput(f"The table's limit is {money(MAX_UNITS, currency)} a roll.")
    return int(stake)


def _roll(
    client: GameClient, stake: int, side_bets: list[str], odds: Callable[[str], None], answer: str
) -> None:
    choices: dict[str, dict[str, object]] = {str(face): {"number": face} for face in _PIPS}
    choices |= {kind: {"kind": kind} for kind in side_bets}
    picks = typed.words(answer.replace("any triple", "any-triple"))
    if not picks or not set(picks) <= set(choices) or (len(picks) > 1 and not side_bets):
        raise InvalidInput(f"Type one of: {', '.join(choices)}.")
    roll: dict[str, object] = {"bets": [{"amount": stake, **choices[pick]} for pick in picks]}
    if client.entered:
        if stake * len(picks) > client.game["balance"]:  # Say so before the real dice are rolled.
            raise InvalidInput(CANNOT_AFFORD)
        roll["dice"] = ask("No more bets. What do the three dice show?", _dice, odds)
    client.draw("rolls", **roll)


def _dice(answer: str) -> list[int]:
    words = typed.words(re.sub(r"(?<=\d)[-/+.]|[\[\]]|\band\b", " ", answer))
    faces = "".join(words)
    if len(words) == 2 or not re.fullmatch("[1-6]{3}", faces):  # "12 3" may be a slip for anything.
        raise InvalidInput('Type three dice, each from 1 to 6, such as "2 2 5" or "225".')
    return [int(face) for face in faces]


def _show_roll(roll: dict[str, Any]) -> None:
    edge = "  ".join(["+-------+"] * len(roll["dice"]))
    rows = ["  ".join(f"| {_PIPS[die][row]} |" for die in roll["dice"]) for row in range(3)]
    say("\n".join(["", edge, *rows, edge]))
    say(f"{roll['message']}\n", "green" if roll["net"] >= 0 else "red")


def _show_odds(client: GameClient, bets: list[dict[str, Any]], target: str) -> None:
    shown = partial(money, currency=client.game["currency"])
    if not target:
        for bet in bets:
            wins = sum(outcome["ways"] for outcome in bet["outcomes"] if outcome["pays"] > 0)
            say(f"{bet['kind']}: wins on {wins} of 216 rolls, and the house edge is {bet['house_edge']:.2%}.")
        say(f'Type "odds 100" for your chance of reaching {shown(100)}.')
        return
    if (goal := typed.amount(target)) is None:
        raise InvalidInput('Type "odds", or add the balance that you want to reach: "odds 100".')
    game = client.game
    odds = client.ask("analysis", balance=game["balance"], target=goal, table=game["table"])
    say(
        f"Your best chance is {odds['best_chance']:.2%}, by betting {shown(odds['best_bet'])} now. "
        f"Bold play gives {odds['bold_chance']:.2%}, and {shown(1)} a roll gives {odds['timid_chance']:.2%}."
    )
