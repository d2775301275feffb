"""What a sheet's reader takes and gives."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from dealordice.deal.sheets.problems import CODES
from dealordice.validation.fields import Label, Money, RequestModel, Text, Whole, about

MAX_COLUMNS = 100
_Column = Annotated[int, Whole(1, MAX_COLUMNS)]
_Columns = Annotated[list[_Column], Field(max_length=MAX_COLUMNS)]
_EXAMPLE = "Amount\tPrize\n£5\tA mug\n£40\n£1,000"


def _printable_lines(text: str) -> str:
    Text(2**16).read(re.sub("[\t\r\n]", " ", text))
    return text


class SheetRequest(RequestModel):
    text: Annotated[str, AfterValidator(_printable_lines), about("As it was pasted or saved.", _EXAMPLE)]
    locale: Annotated[Label | None, about("The writer's language. It only breaks a tie.", "de-DE")] = None
    amount_column: Annotated[_Column | None, about("Where the amounts are, from 1.")] = None
    label_columns: Annotated[_Columns | None, about("What makes each label. Default: all text.")] = None


class SheetPrize(TypedDict):
    amount: Money
    label: str | None


class SkippedRow(TypedDict):
    line: Annotated[int, about("From 1.")]
    text: str


class SheetProblem(SkippedRow):
    detail: Annotated[str, about("What is unclear and how to mend it, fit to show to a person.")]
    code: Annotated[str, about(f"One of {', '.join(CODES)}. For any other, show `detail`.", "total")]
    values: Annotated[list[str], about("What `detail` quotes or suggests, in its order.")]


class SheetColumn(TypedDict):
    heading: str | None
    cells: Annotated[list[str], about("The first three that are not empty.")]
    use: Annotated[str | None, about("`amount`, `label`, or null if it is left out or in doubt.")]


class Sheet(TypedDict):
    prizes: Annotated[list[SheetPrize], about("In the sheet's order, ready to send as `prizes`.")]
    currency: Annotated[str | None, about("Null if the sheet names none.")]
    skipped: Annotated[list[SkippedRow], about("Titles and headings.")]
    problems: Annotated[list[SheetProblem], about("Rows not read. Use the prizes only if there are none.")]
    columns: Annotated[list[SheetColumn], about("From left to right, for a person to choose among.")]
