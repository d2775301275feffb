"""The options that describe a Deal or No Deal board, and the files and lists that they take."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from dealordice.cli import typed
from dealordice.cli.stderr import warn
from dealordice.deal.formats import FORMATS
from dealordice.deal.sheets.reader import read_list, read_sheet
from dealordice.deal.sheets.schemas import Sheet, SheetPrize, SheetRequest
from dealordice.errors import InvalidRequest, MalformedJson, SetupError
from dealordice.validation.decode import decode_json

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx, .ods and .numbers start, and how .xls does.
_SETTLED_BY_COLUMNS = {"several_columns", "row_numbers", "count_column", "ambiguous_comma", "several_amounts"}

Format = Annotated[str | None, typer.Option("--format", help=f"One of: {', '.join(FORMATS)}.")]
Prizes = Annotated[str | None, typer.Option(help='Your own board: "1 5 20 $1,000".')]
Rounds = Annotated[str | None, typer.Option(help='The cases opened before each offer: "3 2 1".')]
BankerName = Annotated[str | None, typer.Option("--banker", help="A built-in or installed banker.")]
BankerOptions = Annotated[str | None, typer.Option(metavar="JSON", help="The banker's options.")]
BoardFile = Annotated[
    Path | None,
    typer.Option("--board", help="A sheet of prizes (.csv, .tsv, .txt, .md), or JSON that creates the game."),
]
AmountColumn = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="The --board sheet's column of amounts, from 1.")
]
LabelColumns = Annotated[
    str | None, typer.Option(metavar="LIST", help='Its columns that make the labels: "1 3", or "" for none.')
]


class File(NamedTuple):
    """--board, and how to read it."""

    path: Path | None
    amount_column: int | None
    label_columns: str | None


def fields(
    file: File,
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
    board = file.path
    text = _text_of(board) if board else ""
    if board and text.strip() and _is_sheet(board, text):
        return _sheet(file, text) | given
    if file.amount_column is not None or file.label_columns is not None:
        raise SetupError("--amount-column and --label-columns need a sheet of prizes as the --board.")
    if board is None:
        return given
    if text.strip():
        return _json_object(str(board), text) | given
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


def _is_sheet(path: Path, text: str) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".txt", ".md") and not text.lstrip().startswith("{")


def _sheet(file: File, text: str) -> dict[str, Any]:
    words = typed.words(file.label_columns or "")
    if not all(re.fullmatch("[1-9][0-9]{0,5}", word) for word in words):
        raise SetupError('--label-columns takes the numbers of columns, from 1, such as "1 3".')
    labels = None if file.label_columns is None else [int(word) for word in words]
    # Not validated, so that a control character spoils only its own row, which the problem then names.
    request = SheetRequest.model_construct(text=text, amount_column=file.amount_column, label_columns=labels)
    try:
        sheet = read_sheet(request)
    except InvalidRequest as error:
        raise SetupError(f"{file.path}: {error}") from None
    return {"prizes": _prizes(str(file.path), sheet), "currency": sheet["currency"]}


def _prizes(source: str, sheet: Sheet) -> list[SheetPrize]:
    if problems := sheet["problems"]:
        first, more = problems[0], f" In all, {len(problems)} rows need mending." * (len(problems) > 1)
        where = f"{source}, line {first['line']} ({first['text']})"
        raise SetupError(f"{where}: {first['detail']}{more}{_offer_columns(sheet)}")
    for row in sheet["skipped"]:
        warn(f"{source}, line {row['line']} is skipped as a heading: {row['text']}")
    return sheet["prizes"]


def _offer_columns(sheet: Sheet) -> str:
    if sheet["problems"][0]["code"] not in _SETTLED_BY_COLUMNS or len(sheet["columns"]) < 2:
        return ""
    columns = [
        f"{number} is {column['heading'] or 'unnamed'} ({' / '.join(column['cells'])})"
        for number, column in enumerate(sheet["columns"], 1)
        if column["cells"]
    ]
    return f" Choose with --amount-column N, and --label-columns if you like: {'; '.join(columns)}."


def _json_object(source: str, data: bytes | str) -> dict[str, Any]:
    try:
        found = decode_json(data)
    except MalformedJson as error:
        raise SetupError(f"{source}: {error}") from None
    if not isinstance(found, dict):
        raise SetupError(f"{source} must hold one JSON object.")
    return found
