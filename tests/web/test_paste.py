import pytest
from playwright.sync_api import expect

READ = "async (text) => (await import('./assets/host/paste.js')).readBoard(text).rows"
BOARD = [(1000, "A holiday"), (0.5, None), (20, 'Cake, "iced"')]

READABLE = [
    '$1,000\tA holiday\n0.50\n20\tCake, "iced"',
    "\ufeffOur raffle\t\r\nPrize\tValue ($)\r\n\t\r\nA holiday\t $1,000.00 \r\n"
    '\t$0.50\r\n"Cake,\n""iced"""\t$\u00a020\r\n',
    'amount,label,remarks\n"1,000",A holiday\n.5,\n20,"Cake, ""iced"""\n',
    '1000;A holiday\r0.5;\r20 USD;Cake, "iced"',
    '$1,000 A holiday\n\n$0.5\nCake, "iced" - $20',
]
UNCLEAR = {
    "1.000": "thousands or decimals",
    "1,50": "not clear",
    "1.000,50": "not clear",
    "1 000": "not clear",
    "0,500": "not clear",
    "5,10,20": "not clear",
    "-5": "negative",
    "($5)": "negative",
    "2 tickets": "No amount",
    "A wooden spoon": "No amount",
    "$5k": "No amount",
    "$1 million": "No amount",
    "3\t$50\tHamper": "more than one number",
    "$5 or $10": "more than one number",
    "Total\t$60": "a total",
}


@pytest.fixture
def read(window):
    page = window.open().page
    return lambda text: page.evaluate(READ, text)


def test_a_board_is_read_however_it_was_copied(read):
    for text in READABLE:
        rows = [row for row in read(text) if not row.get("skipped")]
        assert [tuple(row["prize"].values()) for row in rows] == BOARD, text
    assert [row["prize"]["amount"] for row in read("1p\n50p\n£1")] == [0.01, 0.5, 1]


def test_whatever_is_unclear_is_named_and_never_guessed(read):
    for text, says in UNCLEAR.items():
        first, _, second = read(f"{text}\n$1\n{text}")
        assert says in first["problem"] == second["problem"], text
        assert (first.get("prize"), second["line"]) == (None, 3)
    assert "an earlier row is in USD" in read("$1\n€2")[1]["problem"]


def test_the_form_shows_what_was_read_and_waits_for_it_to_be_mended(window):
    page = window.open("/#/host").page
    page.locator("textarea").fill("Prize\n£1,000 A holiday\n2.500\n£5")
    expect(page.locator("tbody tr")).to_have_text(
        [
            "1Skipped as a heading: Prize",
            "2£1,000A holiday",
            '32.500 → "2.500" could mean thousands or decimals. Write 2500 or 2.50.',
            "4£5",
        ]
    )
    window.press("Start the show")
    assert not any(request.method == "POST" for request in window.requests)

    page.locator("textarea").fill("£1,000 A holiday\n2500\n£5")
    page.locator("select").select_option("fraction")
    page.get_by_label("The banker's options").fill('{"fractions": [0.5]}')
    window.press("Start the show")
    expect(page.locator(".prizes li")).to_have_text(["£5", "A holiday", "£2,500"])
