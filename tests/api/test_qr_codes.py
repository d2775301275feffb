"""The browser tests scan these codes with another program's reader."""

from xml.etree import ElementTree

import pytest

from tests.support.playing import pointers


@pytest.mark.parametrize(("text", "modules"), [("1", 21), ("😀" * 512, 149)], ids=["least", "most"])
def test_any_text_is_drawn_as_a_whole_code_with_its_margin(http, text, modules):
    answer = http.post("/v1/qr-codes", json={"text": text})
    assert (answer.headers["Content-Type"], answer.headers["Cache-Control"]) == ("image/svg+xml", "no-store")
    # ISO/IEC 18004: version 1 has 21 modules a side, 2,048 bytes need version 33, and the margin is 4.
    assert ElementTree.fromstring(answer.content).get("viewBox") == f"0 0 {modules + 8} {modules + 8}"


@pytest.mark.parametrize("body", [{}, {"text": ""}, {"text": "x" * 513}, {"text": 5}])
def test_what_cannot_be_drawn_is_refused(http, body):
    assert pointers(http.post("/v1/qr-codes", json=body)) == ["/text"]
