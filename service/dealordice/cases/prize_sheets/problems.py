"""Every question that a sheet can raise, by its stable code."""

_DETAILS = {
    "no_amount": "This row has no amount. Add one, keep it as a prize worth 0, or leave it out.",
    "not_an_amount": '"{0}" stands where the amount should. Write just one amount there.',
    "not_a_stock": '"{0}" does not say how many there are. Write a whole number from 1, or nothing.',
    "several_amounts": "There is more than one number. Give each prize a row, with one amount and a label.",
    "several_columns": "More than one column has numbers: {0}. Choose the column of amounts, or all of them.",
    "row_numbers": "These may only number the rows. Add amounts, or choose these as the column of amounts.",
    "count_column": '"{0}" may not say what prizes are worth. Add amounts, or choose it as their column.',
    "several_worksheets": "More than one worksheet has rows: {0}. Choose one.",
    "ambiguous_comma": "A comma could be part of the amount, or end a column. Keep it, or choose the column.",
    "ambiguous_number": '"{0}" could mean thousands or decimals. Write {1} or {2}.',
    "number_format": '"{0}" is not clear. Write it as the others are written, as in {1}.',
    "too_precise": "This has more than two decimals. Keep it to round it.",
    "negative": '"{0}" is negative. If its dash only marks a list, remove it.',
    "scaled": '"{0}" may change the amount, but is never applied: 5 would be just 5. Write amounts in full.',
    "runs_on": "It is not clear where the amount ends. Write just one, with no spaces, or in its own column.",
    "multiplied": "This may be several prizes, or one worth more. Give each prize a row, with its value.",
    "amid_words": "The words around this amount may be a count or a condition. Is it one prize?",
    "second_currency": "This is in {0}, but an earlier row is in {1}.",
    "title": "This is written unlike the other rows, and may be a title or a note. Is it a prize?",
    "total": "This looks like a total. Is it a prize?",
    "too_many": "A board has at most {0} prizes.",
}
CODES = [*_DETAILS, "out_of_range", "too_long", "bad_character"]  # The last are as in a 422.


class Unclear(ValueError):
    def __init__(self, code: str, *values: str) -> None:
        super().__init__(_DETAILS[code].format(*values))
        self.code, self.values = code, list(values)
