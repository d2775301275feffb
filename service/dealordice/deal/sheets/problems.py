"""Every reason why a row is not read, by its stable code."""

_DETAILS = {
    "no_amount": 'No amount was found. Give it its own column, or a sign: "$5 A cake". Or remove the row.',
    "not_an_amount": '"{0}" stands where the amount should. Write just one amount there, or remove the row.',
    "several_amounts": "There is more than one number. Give each prize a row, with one amount and a label.",
    "several_columns": "More than one column has numbers. Choose the column of amounts.",
    "side_by_side": "Lists seem to stand side by side. Put one under the other, or use distinct headings.",
    "row_numbers": "1, 2, 3 may only number the rows. Add amounts, or choose these as the column of amounts.",
    "count_column": '"{0}" counts things. Add amounts, or choose it as the column of amounts.',
    "ambiguous_comma": "Its comma could be part of the amount, or end a column. Add a heading, or use tabs.",
    "ambiguous_number": '"{0}" could mean thousands or decimals. Write {1} or {2}.',
    "number_format": '"{0}" is not clear. Write it as the others are written, as in {1}.',
    "negative": '"{0}" is negative. If its dash only marks a list, remove it.',
    "scaled": '"{0}" may change the amount. Write it out in digits, and give a label its own column.',
    "runs_on": "It is not clear where the amount ends. Write just one, with no spaces, or in its own column.",
    "multiplied": "This may be several prizes, or one worth more. Give each prize a row, with its value.",
    "second_currency": "This is in {0}, but an earlier row is in {1}.",
    "title": "This may be a title. Remove the row, or if it is a prize, write it as the others.",
    "total": "This looks like a total. Remove the row, or if it is a prize, rename it and move it up.",
    "too_many": "A board has at most {0} prizes.",
}
CODES = [*_DETAILS, "out_of_range", "too_precise", "too_long", "bad_character"]  # The last are as in a 422.


class Unclear(ValueError):
    def __init__(self, code: str, *values: str) -> None:
        super().__init__(_DETAILS[code].format(*values))
        self.code, self.values = code, list(values)
