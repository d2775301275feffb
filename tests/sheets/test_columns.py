import random

import pytest

from dealordice.cases.prize_sheets.problems import CODES
from dealordice.cases.prize_sheets.reader import read_sheet
from dealordice.cases.prize_sheets.schemas import SheetRequest
from tests.sheets.test_amounts import prizes, read
from tests.support.playing import DEAL

LABELLED = [(5, "Kite"), (8, "Mug"), (40, "Radio")]
separators = pytest.mark.parametrize("separator", ["\t", ",", ", ", ";", " | "], ids=repr)


def sheet_of(rows, separator="\t"):
    """Rows are written with / between them, and ~ between their cells."""
    return rows.replace(" / ", "\n").replace("~", separator)


def codes(sheet):
    return [(problem["line"], problem["code"]) for problem in sheet["problems"]]


@separators
@pytest.mark.parametrize("locale", [None, "en-US", "de-DE"])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("No.~Value~Prize / 1~5~Kite / 2~8~Mug / 3~40~Radio", LABELLED),
        ("Low~High / $1~$100 / $5~$500 / $10~", [1, 100, 5, 500, 10]),
        ("2048~$5 / Mug~$8 / Radio~$40", [(5, "2048"), *LABELLED[1:]]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_amounts_come_from_one_column(http, rows, expected, separator, locale):
    assert prizes(read(http, sheet_of(rows, separator), locale=locale)) == expected


@separators
@pytest.mark.parametrize(
    ("rows", "code", "column", "expected"),
    [
        ("Prize~Qty~Value / Kite~3~5 € / Mug~~8 € / Radio~1~40 €", "several_columns", 3, LABELLED),
        ("Prize~Value~No. / Kite~$5~1 / Mug~$8~2 / Radio~$40~3", "several_columns", 2, LABELLED),
        ("No.~Prize~Value / 10~Kite~$5 / 5~Mug~$8 / 1~Radio~$40", "several_columns", 3, LABELLED),
        ("3~$500 / 2~$100 / 1~$50", "several_columns", 2, [500, 100, 50]),
        ("£10 cap~10 / £20 hat~20", "several_columns", 2, [(10, "£10 cap"), (20, "£20 hat")]),
        ("Amount~Count / 5~3 / 8~2 / 40~1", "several_columns", 1, [5, 8, 40]),
        ("Prize~Cost~Value / Kite~$3~$5 / Mug~$4~$8 / Radio~$9~$40", "several_columns", 3, LABELLED),
        ("$5 Kite~3 / $8 Mug~2 / $40 Radio~1", "several_columns", 1, LABELLED),
        ("1~Kite / 2~Mug / 3~Radio", "row_numbers", 1, [(1, "Kite"), (2, "Mug"), (3, "Radio")]),
        ("Prize~Units / Kite~5 / Mug~8 / Radio~40", "count_column", 2, LABELLED),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubt_over_columns_is_named_until_a_person_settles_it(
    http, rows, code, column, expected, separator
):
    unsettled = read(http, sheet_of(rows, separator), locale="en-US")
    assert (codes(unsettled), unsettled["prizes"]) == ([(1, code)], [])
    assert prizes(read(http, sheet_of(rows, separator), amount_column=column)) == expected


@separators
@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("Korb~40-50 €", "runs_on"),
        ("Voucher (min spend 30 €)~TBC", "not_an_amount"),
        ("30 € voucher~", "no_amount"),
        ("~53 €", "total"),
        ("9 €~Hat", "not_an_amount"),
        ("9 € Hat", "title"),
    ],
    ids=ascii,
)
def test_a_bad_row_among_good_ones_is_named(http, row, code, separator):
    sheet = read(http, sheet_of(f"Kite~5 € / Mug~8 € / Radio~40 € / {row}", separator))
    assert (codes(sheet), [prize["amount"] for prize in sheet["prizes"]]) == ([(4, code)], [5, 8, 40])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Prize,Value\nKite,$5\nCar,$1,500", [(5, "Kite"), (1500, "Car")]),
        ("Prize,Value,Notes\nKite,$5\nCar,$1,500", [(5, "Kite"), (1500, "Car")]),
        ("Kite,$1,500\nCar,$2,250", [(1500, "Kite"), (2250, "Car")]),
        ("Preis,Wert\nKeks,2,50 €\nTee,3 €", [(2.5, "Keks"), (3, "Tee")]),
        ("PlayStation 5,450\nMug,3", [(450, "PlayStation 5"), (3, "Mug")]),
        ("Raffle, Friday\n$1,500 Car\n$2,250 Boat", [(1500, "Car"), (2250, "Boat")]),
    ],
    ids=ascii,
)
def test_a_comma_ends_a_cell_or_stays_in_its_number(http, text, expected):
    assert prizes(read(http, text)) == expected


@pytest.mark.parametrize("heading", ["", "Prize,Value\n"])
def test_a_comma_that_could_do_either_is_named(http, heading):
    text = f"{heading}Kite,$5,3\nMug,$8,2\nRadio,$40,1"
    assert {code for _, code in codes(read(http, text, locale="de"))} == {"ambiguous_comma"}
    assert prizes(read(http, text, amount_column=2)) == LABELLED


@pytest.mark.parametrize("rule", ["|---|---|", "| :--- | ---: |", "--- | ---"])
def test_a_markdown_table_is_read(http, rule):
    sheet = read(http, f"| Prize | Value |\n{rule}\n| Kite | $5 |\n| Mug | $8 |\n| Radio | $40 |")
    assert (prizes(sheet), [column["heading"] for column in sheet["columns"]]) == (
        LABELLED,
        ["Prize", "Value"],
    )


def test_the_columns_are_described_and_the_labels_can_be_chosen(http):
    text = sheet_of("Prize~~Value~From / Kite~7~$5~Red / Mug~4~$8~ / Radio~9~$40~Blue / Pen~2~$1~Red")
    assert read(http, text, amount_column=3)["columns"] == [
        {"heading": "Prize", "cells": ["Kite", "Mug", "Radio"], "use": "label"},
        {"heading": None, "cells": ["7", "4", "9"], "use": None},
        {"heading": "Value", "cells": ["$5", "$8", "$40"], "use": "amount"},
        {"heading": "From", "cells": ["Red", "Blue", "Red"], "use": None},
    ]
    first = [
        prizes(read(http, text, amount_column=3, label_columns=chosen))[0]
        for chosen in ([1, 4], None, [2, 1], [])
    ]
    assert first == [(5, "Kite, Red"), (5, "Kite"), (5, "7, Kite"), 5]


def test_only_the_chosen_columns_heading_gives_its_currency_and_scale(http):
    text = sheet_of("Prize~Sales (£m)~Price (€) / Kite~7~5 / Mug~4~8 / Radio~9~40")
    sheet = read(http, text, amount_column=3)
    assert (prizes(sheet), sheet["currency"]) == (LABELLED, "EUR")
    assert codes(read(http, text, amount_column=2)) == [(1, "scaled")]


@pytest.mark.parametrize(
    "choice", [{"amount_column": 3}, {"stock_column": 3}, {"label_columns": [1, 3]}], ids=str
)
def test_a_column_that_the_sheet_lacks_is_refused(http, choice):
    [fault] = http.post(f"{DEAL}/sheets", json={"text": "Kite\t5\nMug\t8", **choice}).json()["errors"]
    assert (fault["pointer"], fault["code"], fault["maximum"]) == (
        f"/{next(iter(choice))}",
        "out_of_range",
        2,
    )


@pytest.mark.parametrize(
    ("row", "code", "values"),
    [
        ("1.000", "ambiguous_number", ["1.000", "1000", "1.00"]),
        ("$5k", "scaled", ["k"]),
        ("€2", "second_currency", ["EUR", "USD"]),
        ("Hamper 40-50 $", "runs_on", []),
        ("20 $ 2 tickets", "runs_on", []),
        ("2 x $5", "multiplied", []),
        ("-5", "negative", ["-5"]),
        ("1" + "0" * 12, "out_of_range", []),
    ],
    ids=ascii,
)
def test_a_problem_has_a_code_and_the_values_that_it_quotes(http, row, code, values):
    [problem] = read(http, f"$1\n$3\n{row}")["problems"]
    assert (problem["code"], problem["values"]) == (code, values)


def test_two_numbers_in_every_typed_row_are_not_chosen_between(http):
    assert read(http, "Mug: 250: 3\nKite: 8: 1")["prizes"] == []


@pytest.mark.parametrize("unknown", ["TBC", "n/a", "#DIV/0!", "?", "about 5"])
def test_a_first_prize_whose_amount_is_unknown_is_no_heading(http, unknown):
    sheet = read(http, f"Kite\t{unknown}\nMug\t8\nRadio\t40")
    assert (sheet["skipped"], codes(sheet)) == ([], [(1, "not_an_amount")])


def test_a_sheet_may_come_in_a_chats_code_fence(http):
    assert prizes(read(http, "```csv\nKite,5\nMug,8\nRadio,40\n```")) == LABELLED


@pytest.mark.slow
def test_any_text_is_read_or_named_without_a_crash():
    pieces = [*'\t\n\n,,;|" -.$€015', "12", "000", "Mug", "Qty", "sep=", "---", "1. ", "TBC"]
    rng = random.Random(0)
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 25)))
        sheet = read_sheet(SheetRequest(text=text, locale=rng.choice([None, "de"])))
        assert {problem["code"] for problem in sheet["problems"]} <= set(CODES), text
        assert all(problem["answers"] for problem in sheet["problems"]), text
        every_line = list(range(1, 27))
        read_sheet(SheetRequest(text=text, all_columns=True, keep_lines=every_line))
        if sheet["columns"]:
            assert read_sheet(SheetRequest(text=text, amount_column=1, label_columns=[1]))["columns"], text


def test_a_heading_with_nothing_under_it_is_named(http):
    assert codes(read(http, "Prize,Value")) == [(1, "no_amount")]
