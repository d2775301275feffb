from playwright.sync_api import expect


def test_the_form_shows_what_was_read_and_waits_for_it_to_be_mended(window):
    page = window.open("/#/host").page
    page.locator("textarea").fill("Prize\n£1,000 A holiday\n2.500\n£5")
    expect(page.locator("tbody tr")).to_have_text(
        [
            'Row 3, 2.500 → "2.500" could mean thousands or decimals. Write 2500 or 2.50.',
            "Skipped as a heading: Prize",
            "£1,000A holiday",
            "£5",
        ]
    )
    window.press("Start the show")
    assert not any(request.url.endswith("/games") for request in window.requests)

    page.locator("textarea").fill("£1,000 A holiday\n2500\n£5")
    page.locator("select").select_option("fraction")
    page.get_by_label("The banker's options").fill('{"fractions": [0.5]}')
    window.press("Start the show")
    expect(page.locator(".prizes li")).to_have_text(["£5", "A holiday", "£2,500"])
