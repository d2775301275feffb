"""What the reader of prizes takes and gives."""

from typing import Annotated, ClassVar, Literal, NotRequired

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from dealordice.cases.prize_sheets.problems import CODES
from dealordice.sheets.rows import MAX_COLUMNS, Limits
from dealordice.validation.fields import Label, Money, RequestModel, Text, Whole, about

LIMITS = Limits(characters=20_000, rows=300)
_Column = Annotated[int, Whole(1, MAX_COLUMNS)]
_Columns = Annotated[list[_Column], Field(max_length=MAX_COLUMNS)]
_Lines = Annotated[list[Annotated[int, Whole(1, 2**21)]], Field(max_length=LIMITS.rows)]
_EXAMPLE = "Amount\tPrize\n£5\tA mug\n£40\n£1,000"
Answer = Literal["keep_lines", "skip_lines", "amount_column", "all_columns", "worksheet"]


def _printable_lines(text: str) -> str:
    Text(LIMITS.characters).read(text.translate(str.maketrans("\t\r\n", "   ")))
    return text


class SheetRequest(RequestModel):
    max_body_bytes: ClassVar[int] = 3 * 2**20  # The largest file, in base64.

    text: Annotated[
        Annotated[str, AfterValidator(_printable_lines)] | None, about("As it was pasted or typed.", _EXAMPLE)
    ] = None
    file: Annotated[
        str | None, about("In place of `text`: an .xlsx or CSV file of up to 2 MiB, in base64.")
    ] = None
    locale: Annotated[Label | None, about("The writer's language. It only breaks a tie.", "de-DE")] = None
    worksheet: Annotated[Label | None, about("Which of a workbook's `worksheets` to read.")] = None
    amount_column: Annotated[_Column | None, about("Where the amounts are, from 1.")] = None
    stock_column: Annotated[_Column | None, about("Where it says how many there are of each.")] = None
    all_columns: Annotated[bool | None, about("Every column of numbers has prizes.")] = None
    label_columns: Annotated[_Columns | None, about("What makes each label. Default: the first text.")] = None
    keep_lines: Annotated[_Lines | None, about("Rows that are prizes, whatever they look like.")] = None
    skip_lines: Annotated[_Lines | None, about("Rows to leave out.")] = None


class SheetPrize(TypedDict):
    amount: Money
    label: str | None
    stock: NotRequired[Annotated[int, about("From `stock_column`, unless its cell is empty.")]]


class SkippedRow(TypedDict):
    line: Annotated[int, about("From 1.")]
    text: str


class SheetProblem(SkippedRow):
    detail: Annotated[str, about("What is unclear and how to mend it, fit to show to a person.")]
    code: Annotated[str, about(f"One of {', '.join(CODES)}. For any other, show `detail`.", "total")]
    values: Annotated[list[str], about("What `detail` quotes or suggests, in its order.")]
    answers: Annotated[list[Answer], about("The request's fields that can settle it.")]
    if_kept: Annotated[SheetPrize | None, about("The prize that `keep_lines` would make of the row.")]


class SheetColumn(TypedDict):
    heading: str | None
    cells: Annotated[list[str], about("The first three that are not empty.")]
    use: Annotated[str | None, about("`amount`, `label`, `stock`, or null if it is left out or in doubt.")]


class Sheet(TypedDict):
    prizes: Annotated[list[SheetPrize], about("In the sheet's order, ready to send as `prizes`.")]
    currency: Annotated[str | None, about("Null if the sheet names none.")]
    skipped: Annotated[list[SkippedRow], about("Titles, headings and `skip_lines`.")]
    problems: Annotated[list[SheetProblem], about("Rows not read. Use the prizes only if there are none.")]
    columns: Annotated[list[SheetColumn], about("From left to right, for a person to choose among.")]
    worksheets: Annotated[list[str], about("A workbook's, if they are visible and not empty.")]
