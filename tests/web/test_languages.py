"""The catalogues fit the scripts and each other, and each screen speaks the language that is wanted there."""

import json
import re
import subprocess
from typing import get_args

import pytest
from playwright.sync_api import expect

from dealordice.cases.bankers.registry import BUILT_IN
from dealordice.chuck_a_luck.tables import TABLES
from dealordice.deal.formats import FORMATS
from dealordice.errors import FaultCode, Problem
from dealordice.server.pages import WEB_FOLDER
from tests.support import pseudo_language
from tests.support.catalogues import FOLDERS, all_entries, entries_in, serve_as
from tests.support.playing import DICE, Player
from tests.support.rooms import Host
from tests.support.window import PHONE

ASSETS = WEB_FOLDER / "assets"
LANGUAGES = sorted(path.stem for path in (ASSETS / "locales").glob("*.json"))
PLURAL = re.compile(r"(_ordinal)?_(zero|one|two|few|many|other)$")


def sentences(language):
    """Each key as the scripts write it, with its text by plural suffix. Most have only the suffix ""."""
    found, english = {}, all_entries("en")
    for key, text in all_entries(language).items():
        # One of the API's codes, such as too_many, may only look like a plural form.
        is_plural = re.sub("_[a-z]+$", "_other", key) in english
        stem = PLURAL.sub("", key) if is_plural else key
        found.setdefault(stem, {})[key.removeprefix(stem)] = text
    return found


def placeholders(text):
    return set(re.findall(r"\{\{(.*?)\}\}", text))


def in_scripts(pattern):
    scripts = (path.read_text("utf-8") for path in ASSETS.rglob("*.js"))
    return {found for script in scripts for found in re.findall(pattern, script)}


def key_prefixes():
    return tuple(in_scripts(r"\b(?:t|rich)\(\s*`([\w.-]+)\$\{"))


def test_every_key_that_the_scripts_use_is_in_english():
    keys = sentences("en").keys()
    written = in_scripts(r'\b(?:t|rich)\(\s*"([^"]+)"')
    assert "frame.tryAgain" in written
    assert written - keys == set()
    assert [prefix for prefix in key_prefixes() if not any(key.startswith(prefix) for key in keys)] == []


def test_every_english_key_is_used():
    written, prefixes = in_scripts(r'"(\w+\.[\w.-]+)"'), key_prefixes()
    assert [key for key in sentences("en") if key not in written and not key.startswith(prefixes)] == []


def test_every_code_and_built_in_name_of_the_api_has_words():
    keys = sentences("en").keys()
    assert {f"names.{name}" for name in (*FORMATS, *TABLES, *BUILT_IN)} - keys == set()
    problems, faults = ((ASSETS / f"client/{name}.js").read_text("utf-8") for name in ("problems", "faults"))
    assert [
        code for code in Problem.by_code if f"problems.{code}" not in keys and f'"{code}"' not in problems
    ] == []
    assert [code for code in get_args(FaultCode) if f'case "{code}"' not in faults] == ["invalid"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_every_key_with_its_placeholders(language):
    english, translated = sentences("en"), sentences(language)
    assert translated.keys() == english.keys()
    wrong = []
    for key, forms in translated.items():
        wanted = set().union(*map(placeholders, english[key].values()))
        for suffix, text in forms.items():
            # A form such as "one case" may leave its number out.
            optional = {"count"} if suffix and not suffix.endswith("_other") else set()
            if not text.strip() or placeholders(text) - optional != wanted - optional:
                wrong.append(key + suffix)
    assert wrong == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_exactly_its_languages_plural_forms(language, program):
    script = """console.log(JSON.stringify(["cardinal", "ordinal"].map((type) =>
        new Intl.PluralRules(process.argv[1], { type }).resolvedOptions().pluralCategories)))"""
    cardinals, ordinals = json.loads(subprocess.check_output([program("node"), "-e", script, language]))

    def suffixes(english):
        if "_ordinal_other" in english:
            return {f"_ordinal_{form}" for form in ordinals}
        return {""} if "" in english else {f"_{form}" for form in cardinals}

    wanted = {key + suffix for key, forms in sentences("en").items() for suffix in suffixes(forms)}
    assert all_entries(language).keys() == wanted


def test_a_script_uses_only_the_sentences_of_the_page_and_of_its_own_game():
    def keys_in(folder):
        return {key for entry in entries_in(folder, "en") for key in (entry, PLURAL.sub("", entry))}

    shared = keys_in(ASSETS / "locales")
    for script in ASSETS.rglob("*.js"):
        at_hand = shared.union(*(keys_in(folder) for folder in FOLDERS if folder.parent in script.parents))
        used = set(re.findall(r'\b(?:t|rich)\(\s*"([^"]+)"', script.read_text("utf-8")))
        assert used - at_hand == set(), script


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_in_two_folders(language):
    assert sum(len(entries_in(folder, language)) for folder in FOLDERS) == len(all_entries(language))


def test_every_catalogue_is_in_the_menu():
    (menu,) = in_scripts(r"export const LANGUAGES = (\[[^]]*\])")
    assert set(LANGUAGES) <= set(json.loads(menu))


def serve_catalogue(window, language, without=None):
    """A stand-in for a translation: each English sentence, in guillemets."""
    return serve_as(window, language, "»{}«".format, without)


def menu(window):
    return window.page.get_by_role("banner").get_by_role("combobox")


def test_a_phone_follows_its_browser_and_loads_one_language_and_no_other_page(new_window, http):
    phone = serve_catalogue(new_window(viewport=PHONE, locale="de-AT"), "de").record()
    phone.join(Host(http, DICE), "seat")
    phone.page.get_by_label("»Your name«").fill("Red")
    phone.press("»Join«")
    expect(phone.page.locator(".layout")).to_be_visible()
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    fetched = [response.url.partition("/assets/")[2] for response in phone.responses]
    assert [path for path in fetched if "locales/" in path] == [
        "locales/de.json",
        "games/chuck-a-luck/locales/de.json",
    ]
    others = ("lobby/", "lone/", "screen/", "games/deal-or-no-deal/", "games/chuck-a-luck/screen/")
    assert [path for path in fetched if path.startswith(others)] == []


def test_a_browser_whose_language_has_no_catalogue_gets_english(new_window):
    expect(menu(new_window(locale="is-IS").open("/#/join"))).to_have_accessible_name("Language")


def test_a_switch_keeps_what_was_typed_and_is_remembered(new_window, http):
    phone = serve_catalogue(new_window(viewport={"width": 320, "height": 568}), "fr")
    phone.join(Host(http, DICE), "seat").page.get_by_label("Your name").fill("Red")
    menu(phone).focus()
    menu(phone).select_option(label="Français")
    expect(phone.page.get_by_label("»Your name«")).to_have_value("Red")
    expect(menu(phone)).to_be_focused()
    expect(menu(phone)).to_be_in_viewport(ratio=1)
    phone.page.reload()
    expect(menu(phone)).to_have_accessible_name("»Language«")
    expect(menu(phone)).to_have_value("fr")


def test_a_switch_that_fails_says_so_and_changes_nothing(window):
    window.open("/#/join").page.route("**/locales/nl.json", lambda route: route.abort())
    menu(window).select_option(label="Nederlands")
    expect(menu(window)).to_have_js_property(
        "validationMessage", "That language could not be fetched. Try again."
    )
    expect(menu(window)).to_have_value("en")


def test_a_missing_entry_falls_back_to_english(new_window):
    window = serve_catalogue(new_window(locale="it"), "it", without="language").open("/#/join")
    expect(menu(window)).to_have_accessible_name("Language")
    expect(window.page.get_by_role("heading", level=1)).to_have_text("»Join a room«")


def test_the_page_tries_again_until_it_has_its_catalogue(window):
    window.page.route("**/locales/en.json", lambda route: route.fulfill(status=503, json={}))
    expect(window.open("/#/join").page.get_by_role("alert")).to_contain_text("Trying again")
    window.page.unroute("**/locales/en.json")
    expect(window.page.get_by_role("heading", level=1)).to_have_text("Join a room")


@pytest.mark.parametrize(
    ("field", "typed", "advice"),
    [
        ("[name=rounds]", "5 4", "Öffne insgesamt höchstens 8, damit zwei Koffer geschlossen bleiben."),
        ("[name=rounds]", "4 4", "Gib einen Wert pro Runde an, insgesamt 2."),
        ("[name=seed]", "Köln", "Nimm nur die Buchstaben A bis Z"),
        ("[name=currency]", "EU", "Nimm einen Code aus drei Buchstaben"),
    ],
)
def test_the_hosts_form_explains_a_broken_rule_in_the_hosts_language(new_window, field, typed, advice):
    page = new_window(locale="de").open("/#/host").page
    page.locator("[name=format]").select_option("ten-case")
    page.locator("[name=banker]").select_option("fraction")
    page.get_by_label("Gebotener Anteil am Mittelwert").fill("0,5 0,7 0,8 0,9")
    page.get_by_text("Weitere Regeln").click()
    page.locator(field).fill(typed)
    page.locator(field).press("Enter")
    expect(page.get_by_role("alert").last).to_contain_text(advice)


def test_a_waiting_move_and_the_lobbys_list_follow_a_switch(window, http):
    serve_catalogue(window, "es").join(Player(http, DICE)).page.route("**/quit", lambda route: route.abort())
    window.press("Cash out")
    menu(window).select_option("es")
    expect(window.notice).to_contain_text("»Cash out«")
    expect(window.open("/#/").page.locator(".recent .card")).to_contain_text("»10\xa0$ after roll 0«")


@pytest.mark.parametrize(
    ("locale", "currency", "written", "read"),
    [
        ("en-GB", "GBP", ["1p", "£5", "£1,250.50"], {"£5": 5, "50p": 0.5, "1,250": 1250, "1.250": None}),
        ("de-DE", "EUR", ["0,01 €", "5 €", "1.250,50 €"], {"1.250,50": 1250.5, "1.250": 1250, "1,250": None}),
        (
            "fr-FR",
            "EUR",
            ["0,01 €", "5 €", "1 250,50 €"],
            {"1 250,50 €": 1250.5, "1,250": None, "1.250": None},
        ),
        ("pt-BR", "BRL", ["R$ 0,01", "R$ 5", "R$ 1.250,50"], {"R$ 1.250": 1250, "12,5": 12.5, "5 €": None}),
    ],
)
def test_money_is_written_and_typed_as_the_locale_does(new_window, locale, currency, written, read):
    window = serve_catalogue(new_window(locale=locale), locale[:2]).open("/#/join")
    window.main.wait_for()
    found = window.page.evaluate(
        """async ([currency, texts]) => {
            const { money, readAmount } = await import("./assets/ui/money.js");
            const written = [0.01, 5, 1250.5].map((amount) => money(amount, currency));
            const read = (text) => readAmount(text, currency).amount ?? null;
            return [written.map((text) => text.replace(/\\s/g, " ")), written.map(read), texts.map(read)];
        }""",
        [currency, list(read)],
    )
    assert found == [written, [0.01, 5, 1250.5], list(read.values())]


def test_the_pseudo_language_is_at_least_40_percent_longer():
    english = all_entries("en").values()
    pseudo = map(pseudo_language.spelled, english)
    lengths = [len(re.sub(r"\{\{\w+\}\}", "", "".join(each))) for each in (english, pseudo)]
    assert lengths[1] >= 1.4 * lengths[0]
