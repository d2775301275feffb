"""Compares the answers of two rooms, leaving out what any two rooms differ in."""

import json
import re

_OWN_TO_A_ROOM = {"id", "code", "next", "token", "at", "created_at", "updated_at", "finished_at"}


def shown(answer, hidden=()):
    if "json" not in answer.headers.get("Content-Type", ""):
        return answer.status_code, re.sub(r"[0-9a-f]{32}", "its id", answer.text)
    left_out = _OWN_TO_A_ROOM.union(hidden)
    return json.loads(answer.text, object_hook=lambda o: {name: o[name] for name in o.keys() - left_out})
