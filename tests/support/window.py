"""Drives the reference page in a browser."""

import re

from playwright.sync_api import expect

# Under any name but localhost, plain HTTP lacks crypto.subtle and the clipboard, as it does in a hall.
HOST = "hall.test"
PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}

expect.set_options(timeout=30_000)


class Window:
    """A browser of its own, which notes every error and every request to another host."""

    def __init__(self, browser, server, viewport):
        self.url, self.errors, self.requests = f"http://{HOST}:{server.port}", [], []
        self.page = browser.new_context(viewport=viewport, reduced_motion="reduce").new_page()
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("dialog", lambda dialog: (self.errors.append("A script ran."), dialog.dismiss()))
        self.page.on("request", self.requests.append)
        self.message = self.page.locator(".message")

    def open(self, address="/"):
        self.page.goto(self.url + address if address.startswith("/") else address)
        return self

    def join(self, player, role="player"):
        """Opens the link to a game that was made over the API."""
        token = {"player": player.token, "banker": player.banker_token, "watch": ""}[role]
        return self.open(f"/#/{player.path.split('/')[2]}/{player.game['id']}/{role}/{token}")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(rf"^{name}\b"))

    def press(self, name):
        self.button(name).click()

    def phase(self):
        return self.page.locator(".show").get_attribute("data-phase")

    def choose_cases(self):
        """Picks and opens the first cases that there are, until the round is over."""
        while self.phase() in ("pick", "open"):
            self.until_the_message_changes(self.page.locator('.case[aria-disabled="false"]').first.click)

    def until_the_message_changes(self, action):
        before = self.message.text_content()
        action()
        expect(self.message).not_to_have_text(before)

    def expect_proof(self, text="every draw follows from the commitment made at the start"):
        expect(self.page.locator(".proof")).to_contain_text(text)

    def allow_failed_requests(self):
        self.errors[:] = [error for error in self.errors if not error.startswith("Failed to load resource")]
