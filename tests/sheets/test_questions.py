"""What the rules leave in doubt is asked about, and the request can answer."""

import pytest

from tests.sheets.test_amounts import prizes, read
from tests.sheets.test_columns import codes, separators, sheet_of
from tests.sheets.test_misreads import amounts_of


@separators
def test_a_column_of_quantities_is_named(http, separator):
    text = sheet_of("Prize~Value~Qty / Mug~$10~5 / Hamper~$40~1 / Radio~$90~1", separator)
    [problem] = read(http, text)["problems"]
    assert (problem["values"], problem["answers"]) == (["Value, Qty"], ["amount_column", "all_columns"])
    assert prizes(read(http, text, amount_column=2)) == [(10, "Mug"), (40, "Hamper"), (90, "Radio")]


def test_a_count_before_an_amount_is_named(http):
    text = sheet_of("Two $10 vouchers / 3 $5 cakes / One $50 hamper")
    assert codes(read(http, text)) == [(1, "amid_words"), (2, "multiplied"), (3, "amid_words")]
    assert amounts_of(read(http, text, keep_lines=[1, 3], skip_lines=[2])) == [10, 50]


@pytest.mark.parametrize(
    ("rows", "line", "code", "prize"),
    [
        ("Target: £500 / £5 Pen / £20 Mug / £70 Radio", 1, "title", (500, "Target")),
        ("Raised so far: £500 / Pen £5 / Mug £20 / Radio £70", 1, "title", (500, "Raised so far")),
        ("Sticker, / Pen,$5 / Mug,$20 / Radio,$70", 1, "no_amount", (0, "Sticker")),
        ("5 chocolate / 1 / 2 / 30", 1, "title", (5, "chocolate")),
        ("£5 Pen / PlayStation 5 / £20 Mug / £70 Radio", 2, "title", (5, "PlayStation")),
        ("Pen £5 / Mug £20 / Cap £70 / Voucher min spend £30", 4, "amid_words", (30, "Voucher min spend")),
        ("Pen,£5 / Mug,£20 / Cap,£70 / Voucher min spend £30", 4, "amid_words", (30, "Voucher min spend")),
        ("Voucher min spend £30", 1, "amid_words", (30, "Voucher min spend")),
        ("$5 Pen / $20 Mug / $25 Cap / $50", 4, "total", (50, None)),
        ("Kite,5 / Ball,8 / Toys,13 /  / Wine,20 / Hamper,90", 3, "total", (13, "Toys")),
        ("Kite,5 / Ball,8 / Doll,20 / Toys,33 / Wine,12", 4, "total", (33, "Toys")),
    ],
    ids=ascii,
)
def test_a_doubtful_row_is_kept_or_left_out_as_the_host_says(http, rows, line, code, prize):
    text, prize = sheet_of(rows), {"amount": prize[0], "label": prize[1]}
    asked, kept, skipped = (
        read(http, text, **a) for a in ({}, {"keep_lines": [line]}, {"skip_lines": [line]})
    )
    assert (codes(asked), asked["problems"][0]["if_kept"]) == ([(line, code)], prize)
    assert (codes(kept), kept["prizes"].pop(line - 1), kept["prizes"]) == ([], prize, asked["prizes"])
    assert (codes(skipped), skipped["prizes"]) == ([], asked["prizes"])
    assert [row["line"] for row in skipped["skipped"]] == [line]


def test_a_row_that_is_skipped_as_a_heading_can_be_kept(http):
    assert prizes(read(http, "Sticker\n$5 Pen\n$9 Mug", keep_lines=[1])) == [
        (0, "Sticker"),
        (5, "Pen"),
        (9, "Mug"),
    ]


def test_subtotals_that_close_each_part_are_named_whatever_their_labels(http):
    text = sheet_of("Kite~5 / Ball~8 / Toys~13 / Wine~20 / Cake~30 / Food~50 / Everything~63")
    assert codes(read(http, text)) == [(3, "total"), (6, "total"), (7, "total")]


@pytest.mark.parametrize("row", ["{1},{0}", "{0}\t{1}", "{0} {1}"])
@pytest.mark.parametrize("numbers", [[1, 2, 3], [1, 2, 4, 7], [101, 104, 109], [12, 10, 13]], ids=str)
def test_numbers_that_only_count_are_asked_about_even_with_gaps(http, row, numbers):
    text = "\n".join(map(row.format, numbers, ["Kite", "Mug", "Radio", "Cap"]))
    assert codes(read(http, text)) == [(1, "row_numbers")]
    assert amounts_of(read(http, text, amount_column=2 if "," in row else 1)) == numbers


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("$5 Pen / $20 Mug / $25 Cap / $50 Hamper", [(5, "Pen"), (20, "Mug"), (25, "Cap"), (50, "Hamper")]),
        ("Pen,5 / Mug,20 / Cap,25 / Hamper,50", [(5, "Pen"), (20, "Mug"), (25, "Cap"), (50, "Hamper")]),
        ("10 | 20 | 50", [10, 20, 50]),
        ("5 chocolate / 10 mug / 20 radio", [(5, "chocolate"), (10, "mug"), (20, "radio")]),
        ("1 / 2 / 7 / Hamper 10", [1, 2, 7, (10, "Hamper")]),
        ("1 / 500 / 10,000 (after round 5)", [1, 500, (10_000, "(after round 5)")]),
    ],
    ids=ascii,
)
def test_what_is_written_like_the_rest_is_read(http, rows, expected):
    assert prizes(read(http, sheet_of(rows))) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("1, 5, 10, / 50, 100, 500, / 1000, 5000, 10000", [1, 5, 10, 50, 100, 500, 1000, 5000, 10_000]),
        ("1~100 / 2~250 / 3~500", [1, 100, 2, 250, 3, 500]),
        ("Mug~£5~TV~£300 / Book~£10", [(5, "Mug"), (300, "TV"), (10, "Book")]),
        ("£5~Mug~£300~TV / £10~Book~£12~Wine", [(5, "Mug"), (300, "TV"), (10, "Book"), (12, "Wine")]),
    ],
    ids=ascii,
)
def test_all_of_the_columns_is_an_answer(http, rows, expected):
    [problem] = read(http, sheet_of(rows))["problems"]
    assert "all_columns" in problem["answers"]
    assert prizes(read(http, sheet_of(rows), all_columns=True)) == expected


def test_a_doubtful_comma_can_be_kept_in_its_number(http):
    assert codes(read(http, "1,100\n2,250")) == [(1, "ambiguous_comma")]
    assert prizes(read(http, "1,100\n2,250", keep_lines=[1])) == [1100, 2250]


@separators
def test_a_column_of_stock_is_neither_amounts_nor_labels(http, separator):
    text = sheet_of("Prize~Qty~Value / Mug~5~$10 / Hamper~~$40 / Pen~0~$1 / Cap~lots~$3", separator)
    sheet = read(http, text, stock_column=2)
    assert sheet["prizes"] == [{"amount": 10, "label": "Mug", "stock": 5}, {"amount": 40, "label": "Hamper"}]
    assert [(each["code"], each["values"]) for each in sheet["problems"]] == [
        ("not_a_stock", ["0"]),
        ("not_a_stock", ["lots"]),
    ]
    assert [column["use"] for column in sheet["columns"]] == ["label", "stock", "amount"]


@pytest.mark.parametrize("value", ["£5", "£5 each"])
def test_a_label_is_one_column_and_never_the_donor(http, value):
    text = sheet_of(f"Prize~Value~Donated by / Mug~{value}~The bakery / Cap~{value}~The garage")
    sheet = read(http, text)
    assert [label.split(",")[0] for _, label in prizes(sheet)] == ["Mug", "Cap"]
    assert "The" not in str(sheet["prizes"])


def test_prizes_that_run_across_take_the_names_above_them(http):
    text = sheet_of("Prize~Kite~Mug~Radio / Value~5~8~40")
    assert prizes(read(http, text, all_columns=True)) == [(5, "Kite"), (8, "Mug"), (40, "Radio")]


def test_leaving_out_a_numbered_row_raises_no_new_question(http):
    text = sheet_of("No.~Prize~Value / 1~Kite~5 / 2~Cap~TBC / 3~Mug~8")
    assert prizes(read(http, text, skip_lines=[3])) == [(5, "Kite"), (8, "Mug")]


def test_a_point_that_may_mark_thousands_is_kept_as_thousands(http):
    text = sheet_of("Tasse;50 / Fahrrad;1.000")
    assert read(http, text)["problems"][0]["if_kept"] == {"amount": 1000, "label": "Fahrrad"}
    assert amounts_of(read(http, text, keep_lines=[2])) == [50, 1000]


def test_a_total_is_known_by_its_name_in_any_column(http):
    text = sheet_of("No.~Prize~Value / 1~~5 / 2~Mug~8 / 3~Radio~40 / Total~~53")
    assert codes(read(http, text)) == [(5, "total")]
