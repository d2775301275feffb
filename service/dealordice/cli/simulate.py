import itertools
import json
import random
import re
import secrets
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial
from typing import Annotated, Any, NamedTuple, TypeVar

import typer
from rich.console import Console
from rich.progress import track

from dealordice.chuck_a_luck import simulation as dice
from dealordice.chuck_a_luck.requests import NewDiceGame
from dealordice.chuck_a_luck.rules import ROLL_LIMIT
from dealordice.chuck_a_luck.tables import NUMBER, TABLES
from dealordice.cli import boards, payouts, strategies, typed
from dealordice.cli.terminal import money
from dealordice.deal.bankers.registry import create_banker
from dealordice.deal.formats import HUMAN, Rules
from dealordice.deal.odds.player import PlayerFields
from dealordice.deal.offline.comparison import NotAStrategy, play_each
from dealordice.deal.offline.simulation import deal_boards
from dealordice.deal.offline.strategies import deal_at as deal_at_share
from dealordice.deal.requests import NewDealGame
from dealordice.errors import InvalidChoice, SetupError
from dealordice.fairness import Seeds
from dealordice.money import CENTS, to_units

T = TypeVar("T")


class Which(StrEnum):
    DEAL = "deal"
    DICE = "dice"


class _Trial(NamedTuple):
    description: str
    currency: str
    endings: list[str]
    games: Iterator[tuple[int, str]]  # each one's payout in cents, and its ending


def simulate(
    game: Annotated[Which | None, typer.Argument(help="Default: the one that the options are for.")] = None,
    games: Annotated[int, typer.Option(min=2, max=10_000_000, help="How many to play.")] = 20_000,
    players: Annotated[int, typer.Option(min=1, max=10_000, help="Games in one evening, to total.")] = 1,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same figures.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    format_name: boards.Format = None,
    prizes: boards.Prizes = None,
    rounds: boards.Rounds = None,
    board: boards.BoardFile = None,
    banker: boards.BankerName = None,
    banker_options: boards.BankerOptions = None,
    deal_at: Annotated[
        str | None,
        typer.Option(metavar="SHARE", help="Deal at this share of the mean: 0.8 or 80%. Default: never."),
    ] = None,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="best, or module:function. Repeat it to compare several on the same boards."
        ),
    ] = None,
    risk_aversion: Annotated[
        float | None, typer.Option(help="With --strategy: for best, and for what each is worth. Default: 1.")
    ] = None,
    wealth: Annotated[str | None, typer.Option(help="Likewise. Default: the board's mean.")] = None,
    table: typed.Table = None,
    balance: typed.Balance = None,
    bet: Annotated[str | None, typer.Option(help="The kind of bet. Default: number.")] = None,
    stake: Annotated[int | None, typer.Option(min=1, help="On each roll. Default: 1.")] = None,
    rolls: Annotated[
        int | None, typer.Option(min=1, max=ROLL_LIMIT, help="Quit after these. Default: 20.")
    ] = None,
    target: Annotated[
        int | None, typer.Option(min=2, help="Quit at this balance. --rolls then defaults to 10,000.")
    ] = None,
) -> None:
    """Play many games offline, and show what they pay out."""
    fields = boards.fields(board, format_name, prizes, rounds, banker, banker_options)
    for_deal = game is Which.DEAL or bool(fields) or deal_at is not None or bool(strategy)
    for_dice = game is Which.DICE or any(
        flag is not None for flag in (table, balance, bet, stake, rolls, target)
    )
    if for_deal and for_dice:
        raise SetupError(
            "Some of these options are for the dice and some for the cases. Simulate one at a time."
        )

    seed = secrets.token_hex(4) if seed is None else seed
    if strategy:
        if players > 1:
            raise SetupError("--players totals an evening for one habit. Leave it out with --strategy.")
        player = {"risk_aversion": risk_aversion, "wealth": typed.flag_amount("--wealth", wealth)}
        print(_compare(strategy, _share(deal_at), _rules(fields), player, games, seed, as_json=as_json))
        return
    if risk_aversion is not None or wealth is not None:
        raise SetupError("--risk-aversion and --wealth need a --strategy, such as best.")

    rng = random.Random(seed)
    if for_dice:
        habit = dice.Habit(
            (bet or NUMBER).strip().lower(), stake or 1, rolls or (ROLL_LIMIT if target else 20), target
        )
        start = {"table": table, "balance": typed.flag_amount("--balance", balance)}
        trial = _dice_trial(NewDiceGame.model_validate(start), habit, rng)
    else:
        trial = _deal_trial(_rules(fields), _share(deal_at), rng)

    report = {"description": trial.description, "seed": seed, **_run(trial, games, players, rng)}
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        payouts.show(report)


def _run(trial: _Trial, games: int, players: int, rng: random.Random) -> dict[str, Any]:
    cents, endings = [], Counter(dict.fromkeys(trial.endings, 0))
    for payout, ending in _with_progress(itertools.islice(trial.games, games), games):
        cents.append(payout)
        endings[ending] += 1
    return {
        "currency": trial.currency,
        **payouts.summarise(cents, players, rng.getrandbits(64)),
        "endings": endings,
    }


def _with_progress(played: Iterable[T], games: int) -> Iterable[T]:
    progress = Console(stderr=True)
    return track(played, "Playing", games, console=progress, transient=True, disable=not progress.is_terminal)


def _compare(
    names: list[str],
    share: float | None,
    rules: Rules,
    player: dict[str, Any],
    games: int,
    seed: str,
    *,
    as_json: bool,
) -> str:
    utility = PlayerFields.model_validate(player).utility(rules.amounts)
    aversion, wealth = utility.risk_aversion, to_units(utility.wealth)
    chosen = strategies.load(names, aversion, wealth)
    if share is not None:
        chosen[f"deal at {share * 100:g}%"] = deal_at_share(share)
    with warnings.catch_warnings(record=True) as caveats:
        warnings.simplefilter("once")
        try:
            comparison = play_each(
                chosen, rules, create_banker(rules), games, seed, partial(_with_progress, games=games)
            )
        except (InvalidChoice, NotAStrategy) as error:
            raise SetupError(str(error)) from None
    for caveat in caveats:
        print(f"dealordice: {caveat.message}", file=sys.stderr)
    return strategies.report(comparison, aversion, wealth, as_json=as_json)


def _rules(fields: dict[str, Any]) -> Rules:
    rules = NewDealGame.model_validate(fields).rules()
    if rules.banker == HUMAN:
        raise SetupError("A human banker cannot be simulated. Name a stand-in with --banker, such as uk-tv.")
    return rules


def _share(text: str | None) -> float | None:
    if text is None or text.strip().lower() == "never":
        return None
    found = re.fullmatch(r"\s*(\d{0,3}\.?\d{1,9})\s*(%?)\s*", text, re.ASCII)
    if not found or (share := float(found[1]) / (100 if found[2] else 1)) > 2:
        raise SetupError('--deal-at takes a share of the mean from 0 to 2, such as 0.8 or 80%, or "never".')
    return share


def _deal_trial(rules: Rules, deal_at: float | None, rng: random.Random) -> _Trial:
    habit = "never dealing" if deal_at is None else f"dealing at {deal_at * 100:g}% of the mean"
    endings = [*(f"deal_in_round_{number}" for number in range(1, len(rules.rounds) + 1)), "no_deal"]
    strategy = None if deal_at is None else deal_at_share(deal_at)
    played = (board.play(strategy) for board in deal_boards(rules, create_banker(rules), rng))
    games = (
        (game.winnings, endings[game.deal_round - 1] if game.deal_round else "no_deal") for game in played
    )
    description = f"the {rules.format} format against the {rules.banker} banker, {habit}"
    return _Trial(description, rules.currency, endings, games)


def _dice_trial(request: NewDiceGame, habit: dice.Habit, rng: random.Random) -> _Trial:
    start = request.game(Seeds.create())
    if habit.kind not in TABLES[start.table].bets:
        raise SetupError(
            f"The {start.table} table takes only these bets: {', '.join(TABLES[start.table].bets)}."
        )
    if habit.target is not None and habit.target <= start.balance:
        raise SetupError(f"--target must be more than the starting balance, {money(start.balance)}.")
    goal = f" or until {money(habit.target)}" if habit.target else ""
    description = (
        f"the {start.table} table from {money(start.balance)}, "
        f"staking {money(habit.stake)} on {habit.kind} for {habit.rolls:,} rolls{goal}"
    )
    games = (
        (game.balance * CENTS, game.ending)
        for game in dice.play_games(start.table, start.balance, habit, rng)
    )
    return _Trial(description, "USD", ["broke", "quit", *(["target"] if habit.target else [])], games)
