"""Sheets that invite a wrong reading. Each is read as its writer meant it, or its doubtful rows are named."""

import pytest

from tests.sheets.test_amounts import prizes, read
from tests.sheets.test_columns import codes, separators, sheet_of


def amounts_of(sheet):
    return [prize["amount"] for prize in sheet["prizes"]]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("Tasse 5,- €\nBuch 12,- €\nReise 200,- €", [5, 12, 200]),
        ("Tasse 5,- €\nBuch 12,50 €\nReise 200 €\nGutschein 20 €", [5, 12.5, 200, 20]),
        ("Kopp 50,- kr\nBok 120,- kr\nTur 2000,- kr", [50, 120, 2000]),
        ("5,- € Tasse\n12,-- € Buch\n1.200,\u2013 € Reise", [5, 12, 1200]),
        ("Preis,Wert\nTasse,5,- €\nBuch,12,- €", [5, 12]),
        ("Sweets 20p\nPencil 50p\nBadge 75p\nBook £5\nHamper £40\nTV £100", [0.2, 0.5, 0.75, 5, 40, 100]),
        ("Sticker 25c\nCandy 50¢\nMug $5\nTV $200", [0.25, 0.5, 5, 200]),
        ("Cake 5\nSweets 50p\nTea 3", [5, 0.5, 3]),
        ("Mug £5\n720p camera £20\n8 x 10 print £9\n4x4 ride £50", [5, 20, 9, 50]),
        ("Livre 20 €\nVoiture 12 000 €", [20, 12_000]),
        ("School Fair 2026\n\nMug £5\nBook £10\nTV £300", [5, 10, 300]),
        ("Prizes\nMug £5\n\nBook £10\n\nTV £300", [5, 10, 300]),
        ("Year 6\nLot\tPrize\tValue\n1\tMug\t£5\n2\tBook\t£10", [5, 10]),
        ("1\tMug\t5\tRed\n2\tBook\t10\tBlue", [5, 10]),
    ],
    ids=ascii,
)
def test_what_has_one_reading_is_read(http, text, amounts):
    sheet = read(http, text)
    assert (codes(sheet), [prize["amount"] for prize in sheet["prizes"]]) == ([], amounts)


@pytest.mark.parametrize(
    ("text", "code", "lines"),
    [
        ("Wooden spoon - free\nMug £5\nTV £100", "no_amount", [1]),
        ("Our fair\nSweets 150p\nPencil 0.50\nMug £5\nTV £100", "title", [3]),
        ("Wooden spoon\tfree\nMug\t£5\nTV\t£100", "not_an_amount", [1]),
        ("Mug $5\nBook $10\nTV $1, 200\nWine $12", "runs_on", [3]),
        ("Mug $5\nBook $10\nTV $1, 20\nWine $12", "runs_on", [3]),
        ("Mug $5\nBook $10\n$1, 200 TV", "runs_on", [3]),
        ("Livre 20 €\nPanier pour 2 150 €\nVoyage 1 200 €", "runs_on", [2, 3]),
        ("$5 Mug x3\n$10 Book (x2)\n2x Pen $1\nCap \u00d7 2 $4\n$9 Hat", "multiplied", [1, 2, 3, 4]),
        ("Mug x3 5\nBook 10", "multiplied", [1]),
        ("School Fair 2026\nTarget: £500\n\nMug £5\nBook £10\nTV £300", "title", [2]),
        ("Lot\tPrize\n101\tMug\n102\tBook\n103\tTV", "count_column", [1]),
        ("Prize\tTable no.\nMug\t7\nBook\t2\nTV\t4", "count_column", [1]),
    ],
    ids=ascii,
)
def test_a_doubtful_row_is_named(http, text, code, lines):
    assert codes(read(http, text)) == [(line, code) for line in lines]


@separators
@pytest.mark.parametrize("heading", ["Value", "RRP"])
def test_signs_do_not_outrank_a_column_that_may_hold_the_values(http, heading, separator):
    text = sheet_of(f"Prize~{heading}~Ticket price / Mug~5~£1 / Book~10~£1 / TV~300~£2", separator)
    assert codes(read(http, text)) == [(1, "several_columns")]
    assert prizes(read(http, text, amount_column=2)) == [(5, "Mug"), (10, "Book"), (300, "TV")]


@pytest.mark.parametrize("heading", ["Value (pence)", "Value (p)", "Cents", "Value (£000)", "£000", "$000s"])
def test_a_heading_in_another_unit_is_named(http, heading):
    sheet = read(http, f"Prize\t{heading}\nMug\t50\nBook\t120\nTV\t900", amount_column=2)
    assert (codes(sheet), "never applied" in sheet["problems"][0]["detail"]) == ([(1, "scaled")], True)


@separators
@pytest.mark.parametrize(
    "titles",
    ["Target: £500", "Class 4c", "Class 4c / Target: £500", "Target: £500 / Our fair", "Aim £500 or £600"],
    ids=ascii,
)
@pytest.mark.parametrize(
    "clean",
    [
        "Prize~Value / Mug~£5 / Book~£10 / TV~£300",
        "Amount~Prize / £5~Mug / £10 / £300~TV",
        "No.~Gift~Value (€) / 1~Mug~5 / 2~Book~10 / 3~TV~300",
        "Amount / 5 / 10 / 300",
    ],
    ids=ascii,
)
def test_titles_with_amounts_above_the_heading_change_nothing(http, titles, clean, separator):
    sheet, expected = (read(http, sheet_of(text, separator)) for text in (f"{titles} / {clean}", clean))
    assert (codes(sheet), [prize["amount"] for prize in sheet["prizes"]]) == ([], [5, 10, 300])
    assert {**sheet, "skipped": []} == {**expected, "skipped": []}
    assert [row["text"] for row in sheet["skipped"][:-1]] == titles.split(" / ")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Target:~£500 / Prize~Value / Mug~£5 / Book~£10", (1, "title")),
        ("Mug~£5 / Mystery prize~value unknown / Book~£10 / TV~£300", (2, "not_an_amount")),
        ("Prize~Value / Mug~£5 / Prize~Value / Book~£10 / TV~£300", (3, "not_an_amount")),
    ],
    ids=ascii,
)
def test_a_row_that_is_written_as_a_prize_is_never_skipped(http, text, named):
    sheet = read(http, sheet_of(text))
    assert codes(sheet) == [named]
    assert not [row for row in sheet["skipped"] if "£" in row["text"]]


@separators
@pytest.mark.parametrize("heading", ["", "Prize~Value / "])
@pytest.mark.parametrize(
    "label", ["Voucher (min spend £30)", "Voucher [£30 min spend]", "Spend £30 and get a free tea"], ids=ascii
)
def test_a_table_takes_no_amount_from_amid_a_label(http, heading, label, separator):
    text = sheet_of(f"{heading}Kite~£5 / Mug~£8 / Radio~£40 / {label}", separator)
    sheet = read(http, text)
    assert (codes(sheet), amounts_of(sheet)) == ([(text.count("\n") + 1, "amid_words")], [5, 8, 40])


def test_a_remark_gives_the_amount_only_in_a_list_that_is_written_so(http):
    assert codes(read(http, "Kite £5\nMug £8\nVoucher (min spend £30)")) == [(3, "amid_words")]
    assert amounts_of(read(http, "Kite £5\nMug (£8)\nRadio (worth £40)")) == [5, 8, 40]
    table = "Prize,Value\nKite,£5\nVoucher (min spend £30)\nSpa (min spend £50)"
    assert codes(read(http, table)) == [(3, "amid_words"), (4, "amid_words")]
    assert amounts_of(read(http, "Kite (red, £5)\nMug (blue, £8)\nRadio (new, £40)")) == [5, 8, 40]


@separators
@pytest.mark.parametrize(
    ("rows", "lines", "amounts"),
    [
        ("Kite~£5 / Mug~£8 / Radio~£40 / ~£53 / Bike~£90 / TV~£200 / ~£290", [4, 7], [5, 8, 40, 90, 200]),
        ("Kite~£5 / Mug~£8 / ~£13 / Bike~£90 / ~£90 / ~£103", [3, 5, 6], [5, 8, 90]),
        ("Kite~£5 / Mug~£8 / ~£13 / Bike~£90", [3], [5, 8, 90]),
        ("Kite~£5 / Mug~£8 / Radio~£40 / ~£53 / ~£100", [4, 5], [5, 8, 40]),
        ("Kite~£5 / Mug~£8 /  / Bike~£90 / TV~£200 / ~£290", [6], [5, 8, 90, 200]),
        ("Kite~£5 / Mug~£8 / Toys total~£13 / Bike~£90", [3], [5, 8, 90]),
        ("Prize~Value~Qty / Kite~£5~3 / Mug~£8~2 / Radio~£40~1 / ~£71~6", [5], [5, 8, 40]),
        ("Prize~Qty~Value / Kite~3~£5 / Mug~2~£8 / Radio~~£40 / In all~~£71", [5], [5, 8, 40]),
        ("Kite~£5 / Mug~£5 / ~£11 / Bike~£90 / ~£500", [3, 5], [5, 5, 90]),
        ("Pen~£1 / Kite~£2 / Mug~£2 / Book~£5 / TV~£200", [], [1, 2, 2, 5, 200]),
        ("No.~Prize~Value / 1~Pen~£5 / 2~Mug~£10 / 3~Book~£25 / 4~TV~£100", [], [5, 10, 25, 100]),
        ("Kite £5 / Mug £5 / £10 / Bike £90", [3], [5, 5, 90]),
        ("£1 / £2 / £3 / £6 / TV~£200", [], [1, 2, 3, 6, 200]),
    ],
    ids=lambda value: ascii(value) if isinstance(value, str) else "",
)
def test_totals_are_named_wherever_they_stand_but_chance_sums_are_read(http, rows, lines, amounts, separator):
    column = rows.split(" / ")[0].split("~").index("Value") + 1 if "Qty" in rows else None
    sheet = read(http, sheet_of(rows, separator), amount_column=column)
    assert (codes(sheet), amounts_of(sheet)) == ([(line, "total") for line in lines], amounts)


@pytest.mark.parametrize(
    "rows",
    [
        "$5,3 / $8,2 / $40,1",
        "€5,3 / €8,12 / €40,1",
        "£5,10 / £8,12 / £40,25",
        "$5,3 / $8 / $40,1",
        "Rs 5,3 / Rs 8,2 / Rs 40,1",
    ],
    ids=ascii,
)
def test_a_price_and_a_count_are_not_joined_into_decimals(http, rows):
    sheet = read(http, sheet_of(rows))
    assert ({code for _, code in codes(sheet)}, sheet["prizes"]) == ({"ambiguous_comma"}, [])
    assert prizes(read(http, sheet_of(rows), amount_column=1)) == [5, 8, 40]


@pytest.mark.parametrize(
    ("rows", "locale"),
    [
        ("5,5 € / 8,2 €", None),
        ("€5,50 / €8,20", None),
        ("R$ 5,50 / R$ 8,20", None),
        ("$5,50 / $8,20", "es-AR"),
    ],
    ids=ascii,
)
def test_prices_with_decimal_commas_are_read(http, rows, locale):
    assert prizes(read(http, sheet_of(rows), locale=locale)) == [5.5, 8.2]


@separators
@pytest.mark.parametrize("numbers", [[3, 2, 1], [101, 102, 103], [0, 1, 2]], ids=str)
def test_serial_numbers_are_amounts_only_if_something_says_so(http, numbers, separator):
    rows = "{}~Kite / {}~Mug / {}~Radio".format(*numbers)
    assert codes(read(http, sheet_of(rows, separator))) == [(1, "row_numbers")]
    assert amounts_of(read(http, sheet_of(rows, separator), amount_column=1)) == numbers
    for heading in ("Value", "Euro"):
        assert amounts_of(read(http, sheet_of(f"{heading}~Prize / {rows}", separator))) == numbers
