import pytest

from tests.support.playing import DEAL, pointers


def read(http, text, **fields):
    answer = http.post(f"{DEAL}/sheets", json={"text": text, **fields})
    assert answer.status_code == 200, answer.text
    return answer.json()


def prizes(sheet):
    assert sheet["problems"] == []
    return [
        prize["amount"] if prize["label"] is None else (prize["amount"], prize["label"])
        for prize in sheet["prizes"]
    ]


@pytest.mark.parametrize(
    "text",
    [
        '$1,000\tA holiday\n0.50\n20\tCake, "iced"',
        "\ufeffOur raffle\t\r\nPrize\tValue ($)\r\n\t\r\nA holiday\t $1,000.00 \r\n"
        '\t$0.50\r\n"Cake,\n""iced"""\t$\u00a020\r\n',
        'amount,label,remarks\n"1,000",A holiday\n.5,\n20,"Cake, ""iced"""\n',
        '1000;A holiday\r0.5;\r20 USD;Cake, "iced"',
        'sep=;\n1.000;A holiday\n0,5;\n20,-;Cake, "iced"',
        '$1,000 A holiday\n\n$0.5\nCake, "iced" - $20',
        '1 000 € A holiday\n0,50 €\nCake, "iced": 20€',
    ],
    ids=ascii,
)
def test_a_board_is_read_however_it_was_copied(http, text):
    assert prizes(read(http, text)) == [(1000, "A holiday"), 0.5, (20, 'Cake, "iced"')]


@pytest.mark.parametrize(
    ("text", "expected", "currency"),
    [
        ("A$5\nA$200", [5, 200], "AUD"),
        ("R$300", [300], "BRL"),
        ("100,250,500", [100, 250, 500], None),
        ("1 5, 20; $1,000", [1, 5, 20, 1000], "USD"),
        ("Case,Amount\n1,100\n2,250", [100, 250], None),
        ("50c\t$2,000", [0.5, 2000], "USD"),
        ("Betrag\tPreis\n\n2,50 €\tKeks\n1.000,00 €\tReise", [(2.5, "Keks"), (1000, "Reise")], "EUR"),
        ("€ 0,25\n€ 3.000\n€ 4.000.000", [0.25, 3000, 4000000], "EUR"),
        ("₹2,00,000", [200000], "INR"),
        ("$1,500", [1500], "USD"),
        ("Prize (a gift)\tAmount (in USD)\nMug\t3", [(3, "Mug")], "USD"),
        ("CHF 5.\u2013\nCHF 20.\u2013 Wine", [5, (20, "Wine")], "CHF"),
        ("Rs. 500\nRs. 5,000", [500, 5000], None),
        ("5 kr\n1 000 kr", [5, 1000], None),
        (
            "No.\tGift\tValue (£)\n1\tMug\t3\n2\tTotal Recall poster\t8",
            [(3, "Mug"), (8, "Total Recall poster")],
            "GBP",
        ),
        ("Gift\tValue (£)\nMug\t3", [(3, "Mug")], "GBP"),
        ("₱20\nPHP 3,000", [20, 3000], "PHP"),
        ("700円", [700], "JPY"),
        ("CHF 5.00\nCHF 1'000.-", [5, 1000], "CHF"),
        ("1p\n50p\n £-   \n£1", [0.01, 0.5, 0, 1], "GBP"),
        (
            "Prize,Amount\nPlayStation 5,450\nTea; biscuits,4",
            [(450, "PlayStation 5"), (4, "Tea; biscuits")],
            None,
        ),
        ("$1,500 A holiday\n$2,500 A car", [(1500, "A holiday"), (2500, "A car")], "USD"),
        ("Amount\tPrize\n1\tMug\n2\tCake\n3\tWine", [(1, "Mug"), (2, "Cake"), (3, "Wine")], None),
        ('$5 Mug\n"Mona Lisa" print $8', [(5, "Mug"), (8, '"Mona Lisa" print')], "USD"),
        ("Car,2000\nMug,3\nCake,5", [(2000, "Car"), (3, "Mug"), (5, "Cake")], None),
        ("Prize,Amount\nCar,2026\nMug,3", [(2026, "Car"), (3, "Mug")], None),
        ("Spoon,0\nMug,$3\nCake,$5", [(0, "Spoon"), (3, "Mug"), (5, "Cake")], "USD"),
        ("1. Preis;100\n2. Preis;50", [(100, "1. Preis"), (50, "2. Preis")], None),
        (
            "Cake 5\nModel S 3.50\nTea, iced 1,000",
            [(5, "Cake"), (3.5, "Model S"), (1000, "Tea, iced")],
            None,
        ),
        ("Kuchen 2,50\nTee 1,20\nSaft 3 kr", [(2.5, "Kuchen"), (1.2, "Tee"), (3, "Saft")], None),
        ("5 euros\n1 Euro\nCake 20 euros\n30 euros Mug", [5, 1, (20, "Cake"), (30, "Mug")], "EUR"),
        ("5 pounds\n50 pence", [5, 0.5], "GBP"),
        ("5 Swiss francs\n10 francs", [5, 10], "CHF"),
        ("A$5 dollars\n10 dollars", [5, 10], "AUD"),
        ("Gift\tValue (euros)\nMug\t3", [(3, "Mug")], "EUR"),
        ("Rs. 1,000/-\nRs. 500/- Cake\n₹20/=", [1000, (500, "Cake"), 20], "INR"),
        ("१,२३४\n₹५० Cake\n\u0662\u0665\u066b\u0665", [1234, (50, "Cake"), 25.5], "INR"),
        ("\uffe5\uff11\uff0c\uff10\uff10\uff10 本\nケーキ 500円", [(1000, "本"), (500, "ケーキ")], "JPY"),
        ("1e+05\n2.50E+06\n5E-01", [100_000, 2_500_000, 0.5], None),
        ('Prize,Amount\n"A\tmug",3\nCake,5', [(3, "A mug"), (5, "Cake")], None),
        ("Prize,Value (AUD)\nMug,$5\nCap,$9", [(5, "Mug"), (9, "Cap")], "AUD"),
        ("", [], None),
    ],
    ids=ascii,
)
def test_what_has_one_reading_is_read(http, text, expected, currency):
    sheet = read(http, text)
    assert (prizes(sheet), sheet["currency"]) == (expected, currency)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("₹2 lakh", "may change the amount"),
        ("₹1 crore", "may change the amount"),
        ("₹2 lakhs in cash", "may change the amount"),
        ("₹5万", "may change the amount"),
        ("₹2 miljoen", "may change the amount"),
        ("₹100K", "may change the amount"),
        ("₹1 million jackpot", "may change the amount"),
        ("1万円", '"万" may change the amount'),
        ("Car 2 million rupees", "no amount"),
        ("₹5²", "may change the amount"),
        ("2 pounds of fudge", "unlike the other rows"),
        ("5 pesos", "an earlier row is in INR"),
        ("5 grand", "may change the amount"),
        ("₹5-10 gift", "where the amount ends"),
        ("₹5 100 balloons", "where the amount ends"),
        ("1.000", "thousands or decimals"),
        ("0,500", "not clear"),
        ("5,10,20", "not clear"),
        ("-5", "negative"),
        ("(₹5)", "negative"),
        ("2 tickets", "unlike the other rows"),
        ("₹5 or ₹10", "more than one number"),
        ("Total\t₹60", "a total"),
        ("€2", "an earlier row is in INR"),
        ("₹5\t" + "x" * 101, "at most 100"),
        ("1" + "0" * 12, "out of range"),
    ],
    ids=ascii,
)
def test_what_is_unclear_is_named_and_never_guessed(http, text, says):
    sheet = read(http, f"₹1,000.50\n\n{text}\n₹7")
    [problem] = sheet["problems"]
    assert (problem["line"], says in problem["detail"]) == (3, True), problem
    assert [prize["amount"] for prize in sheet["prizes"]] == [1000.5, 7]


@pytest.mark.parametrize(
    "text",
    [
        "₹500\n₹2 lakh\n₹1 crore",
        "¥100\n¥5万",
        "€50\n€2 miljoen",
        "$5\n$100K",
        "Cake 5\nBike 2 lakh",
        "Cake 5\nPlayStation 5 450",
        "Cake 5\nTea -4",
    ],
    ids=ascii,
)
def test_only_the_first_row_is_clear(http, text):
    sheet = read(http, text)
    assert len(sheet["prizes"]) == 1
    assert [row["line"] for row in sheet["problems"]] == list(range(2, text.count("\n") + 2))


@pytest.mark.parametrize(
    "row",
    ["{}. ${} {}", "{}) {} euros {}", "#{} ${} {}", "{}.\t${} {}", "{},${} {}", "{}. {};{}", "• ${1} {2}"],
)
def test_the_marks_of_a_list_are_left_out(http, row):
    assert prizes(read(http, f"{row.format(1, 5, 'Cake')}\n{row.format(2, 9, 'Mug')}")) == [
        (5, "Cake"),
        (9, "Mug"),
    ]


@pytest.mark.parametrize("title", ["Game night,2026", "Game night,25.12.2026", "2026", "Table,4"])
def test_a_title_with_a_number_is_skipped_above_the_heading(http, title):
    sheet = read(http, f"{title}\nNo.,Gift,Value\n1,Mug,3\n2,Cake,5")
    assert (prizes(sheet), [row["line"] for row in sheet["skipped"]]) == ([(3, "Mug"), (5, "Cake")], [1, 2])


@pytest.mark.parametrize(
    "text",
    [
        "Game night,2026\nMug,3\nCake,5",
        "Round;1\nMug;$3\nCake;$5",
    ],
    ids=ascii,
)
def test_with_no_heading_what_may_be_a_title_is_named(http, text):
    sheet = read(http, text)
    assert [(row["line"], "may be a title" in row["detail"]) for row in sheet["problems"]] == [(1, True)]
    assert [prize["amount"] for prize in sheet["prizes"]] == [3, 5]


@pytest.mark.parametrize(
    "text",
    [
        "Prize,How many\nMug,3\nCake,50",
        "Preis;Stück\nTee;12",
        "Prize,Winners\nMug,30",
        "Anzahl;Gewinn\n3;Tee",
        "No.\tGift\n1\tMug\n2\tCake",
    ],
)
def test_a_column_that_counts_is_not_taken_for_amounts(http, text):
    [problem] = read(http, text)["problems"]
    assert (problem["line"], problem["code"]) == (1, "count_column")


@pytest.mark.parametrize("heading", ["Prizes", "Gewinne", "賞品"])
def test_a_first_row_with_no_amount_is_the_heading(http, heading):
    sheet = read(http, f"{heading}\n5\n10")
    assert (prizes(sheet), sheet["skipped"]) == ([5, 10], [{"line": 1, "text": heading}])


def test_a_heading_or_a_total_is_known_in_any_language(http):
    sheet = read(http, "Tombola 2026\n賞品\t金額\nA\t1\nB\t5\nC\t20\nGesamt\t26")
    assert sheet["skipped"] == [{"line": 1, "text": "Tombola 2026"}, {"line": 2, "text": "賞品 | 金額"}]
    assert [(row["line"], "a total" in row["detail"]) for row in sheet["problems"]] == [(6, True)]


@pytest.mark.parametrize("amount", ["", "n/a", "#REF!"])
def test_a_first_prize_with_no_amount_is_no_heading(http, amount):
    sheet = read(http, f"Prize,Amount\nA spoon,{amount}\nMug,2\nCake,5\nWine,9")
    assert [[row["line"] for row in sheet[part]] for part in ("skipped", "problems")] == [[1], [2]]


@pytest.mark.parametrize("heading", ["Amount (in thousands)", "Value (£m)", "₹ in lakhs", "Amount ('000)"])
def test_a_heading_that_scales_its_column_is_named(http, heading):
    [problem] = read(http, f"Prize\t{heading}\nCar\t20\nHouse\t500")["problems"]
    assert (problem["line"], "may change the amount" in problem["detail"]) == (1, True)


def test_a_locale_breaks_a_tie_and_overrules_nothing(http):
    for tie, locale, expected in (("5\n1.000", "de-DE", [5, 1000]), ("1,100\n2,250", "en", [1100, 2250])):
        assert read(http, tie)["problems"] == read(http, tie, locale="xx-nowhere")["problems"] != []
        assert prizes(read(http, tie, locale=locale)) == expected
    assert prizes(read(http, "0.50\n1,000", locale="de")) == [0.5, 1000]
    currencies = [
        read(http, text, locale=locale)["currency"]
        for text, locale in [
            ("$5", "en-CA"),
            ("£5", "en-CA"),
            ("5 kr", "sv_SE"),
            ("5 kr", None),
            ("5 dollars", "en-CA"),
        ]
    ]
    assert currencies == ["CAD", "GBP", "SEK", None, "CAD"]


def test_a_sheet_is_bounded(http):
    for text in ("1\n" * 301, "x" * 20_001, "1 " * 301, "5\x00"):
        assert pointers(http.post(f"{DEAL}/sheets", json={"text": text})) == ["/text"]
    assert [row["line"] for row in read(http, "1\n" * 101)["problems"]] == [101]


@pytest.mark.parametrize(
    "row",
    [
        *(
            "$1-million",
            "$1 (million)",
            "$2 lacs",
            "$2 hundred",
            "$2 thou",
            "$2 millon",
            "$2 and a half thousand",
        ),
        *("2 x $50 vouchers", "Vouchers $50 x2"),
    ],
)
def test_words_that_may_multiply_an_amount_are_never_a_label(http, row):
    sheet = read(http, f"$5 (a cake)\n$6 - Xbox 2\n{row}")
    assert ([prize["amount"] for prize in sheet["prizes"]], sheet["problems"][0]["line"]) == ([5, 6], 3)
