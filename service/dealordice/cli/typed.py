"""Reads what people type in a terminal."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from dealordice.deal.sheets.reader import read_sheet
from dealordice.errors import InvalidChoice, MalformedJson, SetupError
from dealordice.validation.decode import decode_json

_AMOUNT = re.compile(r"[$£€¥₹]?\s*((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d\d?)?|\.\d\d?)", re.ASCII)

Format = Annotated[str | None, typer.Option("--format", help="ten-case, one-round, twenty-five, us or uk.")]
Prizes = Annotated[str | None, typer.Option(help='Your own board: "1 5 20 $1,000".')]
Rounds = Annotated[str | None, typer.Option(help='The cases opened before each offer: "3 2 1".')]
BankerName = Annotated[str | None, typer.Option("--banker", help="A built-in or installed banker.")]
BankerOptions = Annotated[str | None, typer.Option(metavar="JSON", help="The banker's options.")]
BoardFile = Annotated[
    Path | None,
    typer.Option("--board", help="A sheet of prizes (.csv, .tsv, .txt), or JSON that creates the game."),
]
Table = Annotated[str | None, typer.Option(help="classic or casino.")]
Balance = Annotated[str | None, typer.Option(help="The money to start with. Default: 10.")]


def amount(text: str) -> str | None:
    """The digits of "5", "$5" or "1,000.50"; None for anything else, "1,5" and "1.000" included."""
    found = _AMOUNT.fullmatch(text.strip())
    return found[1].replace(",", "") if found else None


def words(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;]+", text) if word]


def flag_amount(flag: str, text: str | None) -> str | None:
    if text is not None and amount(text) is None:
        raise SetupError(f"{flag} takes amounts such as 5, $1,000 or 0.50, and {text!r} is not one.")
    return text and amount(text)


def commitment(text: str | None) -> str | None:
    if text is None:
        return None
    digest = text.strip().strip('"').lower()
    if not re.fullmatch("[0-9a-f]{64}", digest):
        raise SetupError("--commitment takes all 64 hex characters of fairness.commitment.")
    return digest


def board_fields(
    board: Path | None,
    format_name: str | None,
    prizes: str | None,
    rounds: str | None,
    banker: str | None,
    banker_options: str | None,
) -> dict[str, Any]:
    """The body that creates the game. Flags override the file."""
    flags = {
        "format": format_name,
        "rounds": None if rounds is None else words(rounds),
        "banker": banker,
        "banker_options": banker_options and _json_object("--banker-options", banker_options.encode()),
    }
    saved = _board_file(board) if board else {}
    if prizes is not None:  # One list, however it is wrapped: as a sheet's row, "5 100" would be one amount.
        saved |= _sheet("--prizes", " ".join(prizes.split()))
    return saved | {name: value for name, value in flags.items() if value is not None}


def _board_file(path: Path) -> dict[str, Any]:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SetupError(f"{path} could not be read: {error.strerror}.") from None
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise SetupError(f'{path} is not UTF-8 or UTF-16. Save it as "CSV UTF-8".') from None
    if not text.strip():
        raise SetupError(f'{path} is empty. Write a board in it, such as {{"prizes": [1, 5, 20]}}.')
    if path.suffix.lower() in (".csv", ".tsv", ".txt") and not text.lstrip().startswith("{"):
        return _sheet(str(path), text)
    return _json_object(str(path), data)


def _sheet(source: str, text: str) -> dict[str, Any]:
    try:
        sheet = read_sheet(text)
    except InvalidChoice as error:
        raise SetupError(f"{source}: {error}") from None
    if problems := sheet["problems"]:
        first, more = problems[0], f" In all, {len(problems)} rows need mending." * (len(problems) > 1)
        raise SetupError(f"{source}, line {first['line']} ({first['text']}): {first['detail']}{more}")
    for row in sheet["skipped"]:
        print(
            f"dealordice: {source}, line {row['line']} is skipped as a heading: {row['text']}",
            file=sys.stderr,
        )
    return {"prizes": sheet["prizes"]} | ({"currency": sheet["currency"]} if sheet["currency"] else {})


def _json_object(source: str, data: bytes) -> dict[str, Any]:
    try:
        fields = decode_json(data)
    except MalformedJson as error:
        raise SetupError(f"{source}: {error}") from None
    if not isinstance(fields, dict):
        raise SetupError(f"{source} must hold one JSON object.")
    return fields
