"""The options that describe a Deal or No Deal board, and the files and lists that they take."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from dealordice.cli import typed
from dealordice.cli.stderr import warn
from dealordice.deal.sheets.reader import read_list, read_sheet
from dealordice.deal.sheets.schemas import Sheet, SheetPrize
from dealordice.errors import InvalidChoice, MalformedJson, SetupError
from dealordice.validation.decode import decode_json

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx, .ods and .numbers start, and how .xls does.

Format = Annotated[str | None, typer.Option("--format", help="ten-case, one-round, twenty-five, us or uk.")]
Prizes = Annotated[str | None, typer.Option(help='Your own board: "1 5 20 $1,000".')]
Rounds = Annotated[str | None, typer.Option(help='The cases opened before each offer: "3 2 1".')]
BankerName = Annotated[str | None, typer.Option("--banker", help="A built-in or installed banker.")]
BankerOptions = Annotated[str | None, typer.Option(metavar="JSON", help="The banker's options.")]
BoardFile = Annotated[
    Path | None,
    typer.Option("--board", help="A sheet of prizes (.csv, .tsv, .txt), or JSON that creates the game."),
]


def fields(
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
        "prizes": None if prizes is None else _prizes("--prizes", read_list(typed.unpadded(prizes))),
        "rounds": None if rounds is None else typed.words(rounds),
        "banker": banker,
        "banker_options": banker_options and _json_object("--banker-options", banker_options.encode()),
    }
    given = {name: value for name, value in flags.items() if value is not None}
    if board is None:
        return given
    if (text := _text_of(board)).strip():
        return _saved(board, text) | given
    if format_name or prizes or board.is_char_device():  # A script's way to name no file is /dev/null.
        return given
    raise SetupError(f'{board} is empty. Write a board in it, such as {{"prizes": [1, 5, 20]}}.')


def _text_of(path: Path) -> str:
    try:
        data = path.read_bytes()
        if data.startswith(_WORKBOOKS):
            raise SetupError(f'{path} is a workbook or a document, not text. Save it as "CSV UTF-8".')
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise SetupError(f"{path} could not be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SetupError(f'{path} is not UTF-8 or UTF-16. Save it as "CSV UTF-8".') from None


def _saved(path: Path, text: str) -> dict[str, Any]:
    if path.suffix.lower() not in (".csv", ".tsv", ".txt") or text.lstrip().startswith("{"):
        return _json_object(str(path), text)
    try:
        sheet = read_sheet(text)
    except InvalidChoice as error:
        raise SetupError(f"{path}: {error}") from None
    return {"prizes": _prizes(str(path), sheet), "currency": sheet["currency"]}


def _prizes(source: str, sheet: Sheet) -> list[SheetPrize]:
    if problems := sheet["problems"]:
        first, more = problems[0], f" In all, {len(problems)} rows need mending." * (len(problems) > 1)
        raise SetupError(f"{source}, line {first['line']} ({first['text']}): {first['detail']}{more}")
    for row in sheet["skipped"]:
        warn(f"{source}, line {row['line']} is skipped as a heading: {row['text']}")
    return sheet["prizes"]


def _json_object(source: str, data: bytes | str) -> dict[str, Any]:
    try:
        found = decode_json(data)
    except MalformedJson as error:
        raise SetupError(f"{source}: {error}") from None
    if not isinstance(found, dict):
        raise SetupError(f"{source} must hold one JSON object.")
    return found
