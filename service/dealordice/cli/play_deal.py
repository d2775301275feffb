"""Deal or No Deal in the terminal. It holds no rules: the API says what comes next."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from rich import box
from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from dealordice.cli import boards, resume, terminal, typed
from dealordice.cli.client import GameClient, Refused
from dealordice.cli.env_file import EnvFile
from dealordice.cli.review import show_review
from dealordice.cli.terminal import InvalidInput, ask, console, money, say
from dealordice.deal import moves
from dealordice.deal.formats import HUMAN
from dealordice.deal.requests import NewDealGame
from dealordice.errors import SetupError
from dealordice.printable import printable

_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
_DECISIONS = _YES_OR_NO | {"deal": True, "d": True, "nodeal": False, "nd": False}
_SWAPS = _YES_OR_NO | {"swap": True, "switch": True, "noswap": False, "keep": False, "stay": False}


def play_deal(
    format_name: boards.Format = None,
    banker: boards.BankerName = None,
    banker_options: boards.BankerOptions = None,
    prizes: boards.Prizes = None,
    rounds: boards.Rounds = None,
    board: boards.BoardFile = None,
    amount_column: boards.AmountColumn = None,
    label_columns: boards.LabelColumns = None,
    seed: terminal.Seed = None,
    title: terminal.Title = None,
    player: terminal.Player = None,
    url: terminal.Url = None,
    api_key: terminal.ApiKey = None,
    _: EnvFile = None,
    game_id: resume.GameId = None,
    token: resume.Token = None,
    banker_token: resume.BankerToken = None,
    commitment: resume.Commitment = None,
) -> None:
    """Play Deal or No Deal. With --banker human, a second person at this keyboard makes the offers."""
    file = boards.File(board, amount_column, label_columns)
    fields = boards.fields(file, format_name, prizes, rounds, banker, banker_options)
    fields |= {name: value for name, value in (("seed", seed), ("title", title), ("player", player)) if value}
    NewDealGame.model_validate(fields)  # Only a valid file can be written out as JSON again.
    ticket = resume.ticket(game_id, token, commitment, banker_token)
    with terminal.playing("deal-or-no-deal", fields, ticket, url, api_key, _end) as client:
        if client.game["rules"]["banker"] == HUMAN and not client.ticket.banker_token:
            raise SetupError("This game has a human banker, so --resume needs the --banker-token too.")
        while client.game["actions"]:
            _take_turn(client)
        _show(client.game)


def _end(client: GameClient) -> None:
    with suppress(Refused):  # An older server has no review.
        show_review(client.read("review"), client.game["rules"]["currency"])


def _take_turn(client: GameClient) -> None:
    game = client.game
    if game["actions"] == ["offer"] and game["turn"] == "player":
        say(game["message"])
        client.move("offer")
        return
    _show(game)
    question = f"{game['message']} Banker, what is it?" if game["turn"] == "banker" else game["message"]
    ask(question, partial(READERS[game["actions"][0]], client), lambda _: _show_odds(client))


def _pick(client: GameClient, answer: str) -> None:
    case, *more = _cases(client.game, answer)
    if more:
        raise InvalidInput("Pick just one case.")
    client.draw("pick", case=case)


def _open(client: GameClient, answer: str) -> None:
    cases = _cases(client.game, answer)
    client.move("open", cases=cases)
    for case in cases[:-1]:  # The game's message tells of the last.
        say(f"Case {case} had {_name(client.game, client.game['cases'][case - 1])}.")


def _offer(client: GameClient, answer: str) -> None:
    if (amount := typed.amount(answer)) is None:
        raise InvalidInput("Type an amount, such as 2500 or $2,500.")
    client.move("offer", amount=amount)


def _yes_or_no(
    move: moves.MoveType, words: dict[str, bool], hint: str, client: GameClient, answer: str
) -> None:
    client.move(move.action, **{str(move.answer): _choice(answer, words, hint)})


READERS: dict[str, Callable[[GameClient, str], None]] = {
    moves.PICK.action: _pick,
    moves.OPEN.action: _open,
    moves.OFFER.action: _offer,
    moves.DECISION.action: partial(
        _yes_or_no, moves.DECISION, _DECISIONS, 'Type "deal" or "no deal" (or y or n).'
    ),
    moves.SWAP.action: partial(_yes_or_no, moves.SWAP, _SWAPS, 'Type "swap" or "keep" (or y or n).'),
}
"""Makes each move from what was typed."""


def _cases(game: dict[str, Any], answer: str) -> list[int]:
    words = [word.lstrip("#") for word in typed.words(answer) if word not in ("case", "box", "and")]
    if not words or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        raise InvalidInput("Type the number of a case, such as 7.")
    cases, last = [int(word) for word in words], len(game["cases"])
    for case in cases:
        if not 1 <= case <= last:  # For 0 or 999, the API would give the range of the largest board.
            raise InvalidInput(f"There is no case {case}. Choose 1 to {last}.")
    return cases


def _choice(answer: str, choices: dict[str, bool], hint: str) -> bool:
    word = re.sub(r"[\s_.!-]", "", answer)
    if word not in choices:
        raise InvalidInput(hint)
    return choices[word]


def _name(game: dict[str, Any], prize: dict[str, Any]) -> str:
    return printable(prize["label"] or money(prize["amount"], game["rules"]["currency"]))


def _show(game: dict[str, Any]) -> None:
    columns, cells = game["rules"]["columns"], [_case_cell(game, case) for case in game["cases"]]
    grid = Table(show_header=False, box=box.ROUNDED, show_lines=True, border_style="dim", padding=0)
    for _ in range(columns):
        grid.add_column(justify="center", min_width=7, overflow="fold")
    for start in range(0, len(cells), columns):
        grid.add_row(*cells[start : start + columns])

    prizes = [
        Text(_name(game, prize), "bold")
        if prize["in_play"]
        else Text(f"({_name(game, prize)})", "dim strike")
        for prize in game["prizes"]
    ]
    half = (len(prizes) + 1) // 2
    board = Table.grid(padding=(0, 2))
    board.add_column(justify="right", style="cyan", overflow="fold")
    board.add_column(justify="right", style="red", overflow="fold")
    for place in range(half):
        board.add_row(*prizes[place::half])

    say()
    console.print(Columns([grid, board], padding=(0, 3)))


def _case_cell(game: dict[str, Any], case: dict[str, Any]) -> Text:
    if case["state"] == "opened":
        return Text(_name(game, case), "dim")
    number = f"[{case['number']}]" if case["state"] == "held" else str(case["number"])
    text = number if case["amount"] is None else f"{number}\n{_name(game, case)}"
    return Text(text, "bold green" if case["state"] == "held" else "bold yellow")


def _show_odds(client: GameClient) -> None:
    odds, shown = client.read("analysis"), partial(money, currency=client.game["rules"]["currency"])
    say(
        f"Mean {shown(odds['mean'])}, median {shown(odds['median'])}, "
        f"standard deviation {shown(odds['stdev'])}."
    )
    if client.game["offer"] is not None:
        say(f"The chance that your case beats the offer is {odds['chance_case_beats_offer']:.0%}.")
    if client.game["turn"] == "banker":
        say(
            "Others would offer: "
            + ", ".join(f"{name} {shown(quote)}" for name, quote in odds["quotes"].items())
        )
    elif advice := odds["advice"]:
        say(
            f"Playing on is worth {shown(advice['play_on_value'])} to a cautious player who has "
            f"{shown(advice['wealth'])}.\nAdvice: {advice['action'].replace('_', ' ')}."
        )
    if client.game["turn"] != "banker" and odds["advice_note"]:
        say(odds["advice_note"])
