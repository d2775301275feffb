"""The sounds themselves, and who hears them."""

import re

from playwright.sync_api import expect

from dealordice.server.pages import WEB_FOLDER
from tests.support.playing import DICE, Player
from tests.support.rooms import Host
from tests.support.window import PHONE

RENDER_EACH = """async () => {
    const { SOUNDS, sound } = await import("./assets/show/sounds.js");
    const measured = {};
    for (const name of Object.keys(SOUNDS)) {
        const context = new OfflineAudioContext(1, 5 * 44_100, 44_100);
        sound(context, name);
        const levels = (await context.startRendering()).getChannelData(0).map(Math.abs);
        measured[name] = {
            peak: levels.reduce((a, b) => Math.max(a, b)),
            seconds: levels.findLastIndex((level) => level > 0) / 44_100,
        };
    }
    return measured;
}"""
COUNT_NOTES = """window.notes = 0;
for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (time) { notes++; start.call(this, time); };
}"""


def listening(window):
    window.page.add_init_script(COUNT_NOTES)
    return window


def notes(window):
    return window.page.evaluate("notes")


def test_each_sound_is_there_is_short_and_does_not_clip(window):
    measured = window.open().page.evaluate(RENDER_EACH)
    scripts = "".join(path.read_text("utf-8") for path in (WEB_FOLDER / "assets").rglob("*.js"))
    asked_for = set(re.findall(r'(?:sound: |play\()"(\w+)"', scripts)) | {"great", "good", "bad", "awful"}
    assert measured.keys() == asked_for
    assert {name: each for name, each in measured.items() if not 0.1 < each["peak"] < 0.95} == {}
    assert {name: each for name, each in measured.items() if not 0.1 < each["seconds"] < 3} == {}


def test_a_lone_game_has_sound_until_it_is_muted_which_is_remembered(new_window, http):
    window = listening(new_window(staged=True)).join(Player(http, DICE))
    window.press("Bet on 1")
    window.page.evaluate("import('./assets/show/sounds.js').then(() => {})")  # The page is fetching it too.
    window.press("Roll for")
    window.page.wait_for_function("() => notes > 0")

    window.press("Sound")
    window.page.reload()
    expect(window.button("Sound")).to_have_attribute("aria-pressed", "false")
    window.press("Bet on 1")
    window.press("Roll for")
    expect(window.page.locator(".dice.rolling")).to_be_visible()
    assert notes(window) == 0


def test_a_phone_is_silent_and_fetches_no_staging_unless_it_is_asked(new_window, http):
    host = Host(http, DICE)
    phone = listening(new_window(viewport=PHONE, staged=True)).record().join(host, "seat").give_name("Red")
    host.settle()
    phone.next_beat()
    assert notes(phone) == 0
    assert [each.url for each in phone.responses if re.search("staging|sounds", each.url)] == []

    with phone.page.expect_response("**/sounds.js"):
        phone.press("Sound")
    host.move("countdown", prompt=2, seconds=5)
    phone.page.wait_for_function("() => notes > 0")
