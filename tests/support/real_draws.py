"""Enters real boxes and dice on the page, as a person does."""

from playwright.sync_api import expect


def tap_prize(window, prize):
    window.dialog.get_by_role("button", name=prize, exact=True).click()


def enter_case(window, number, prize):
    window.case(number).click()
    tap_prize(window, prize)
    expect(window.case(number)).to_have_attribute("data-state", "opened")


def undo(window, number):
    window.press("Undo")
    window.press(f"Take back case {number}")
    expect(window.case(number)).to_have_attribute("data-state", "closed")


def tap_faces(window, *dice):
    for place, face in enumerate(dice, 1):
        row = window.dialog.get_by_role("radiogroup", name=window.spelled(f"Die {place}"))
        row.get_by_role("radio", name=str(face)).check()
