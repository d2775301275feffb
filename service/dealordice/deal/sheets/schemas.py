"""What a sheet's reader takes and gives."""

import re
from typing import Annotated, Any

from babel import Locale, UnknownLocaleError
from typing_extensions import TypedDict

from dealordice.validation.fields import Money, Reader, RequestModel, Text, about


class _Lines(Reader):
    def read(self, value: object) -> object:
        Text(2**16).read(re.sub("[\t\r\n]", " ", value) if isinstance(value, str) else value)
        return value

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


class SheetRequest(RequestModel):
    text: Annotated[
        str, _Lines(), about("As it was pasted or saved.", "Amount\tPrize\n£5\tA mug\n£40\n£1,000")
    ]
    locale: Annotated[
        Annotated[str, Text(100)] | None,
        about(
            "The writer's language tag. It only breaks a tie, as between the readings of 1.000 or of $.",
            "de-DE",
        ),
    ] = None

    def known_locale(self) -> Locale | None:
        """A browser may name one that CLDR lacks, and then a tie is named as it would be with none."""
        tag = re.match("[A-Za-z]{2,3}([-_][A-Za-z]{4})?([-_][A-Za-z]{2})?(?![A-Za-z])", self.locale or "")
        try:
            return tag and Locale.parse(tag[0].replace("-", "_"))
        except (UnknownLocaleError, ValueError):
            return None


class SheetPrize(TypedDict):
    amount: Money
    label: str | None


class SkippedRow(TypedDict):
    line: Annotated[int, about("From 1.")]
    text: str


class SheetProblem(SkippedRow):
    detail: Annotated[str, about("What is unclear and how to mend it, fit to show to a person.")]


class Sheet(TypedDict):
    prizes: Annotated[list[SheetPrize], about("In the sheet's order, ready to send as `prizes`.")]
    currency: Annotated[str | None, about("Null if the sheet names none.")]
    skipped: Annotated[list[SkippedRow], about("Titles and headings.")]
    problems: Annotated[
        list[SheetProblem], about("Rows that were not read. Use the prizes only if there are none.")
    ]
