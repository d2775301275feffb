"""Five bots play a room on autopilot, for about 20 seconds. Usage: room_bot.py [SERVER]. It needs httpx."""

import json
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import httpx

# Each bot deals at the first offer of at least this share of the mean.
BOTS = {"Timid": 0.2, "Careful": 0.4, "Steady": 0.6, "Bold": 0.8, "Reckless": 1.2}
http = httpx.Client(base_url=sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000", timeout=30)


def post(path, token=None, **fields):
    response = http.post(path, json=fields, headers={"Authorization": f"Bearer {token}"} if token else {})
    if response.is_error:
        sys.exit(response.json()["detail"])
    return response.json()


def play(name):
    token, answered, dealt = post(f"{path}/seats", name=name)["token"], None, False
    with http.stream("GET", f"{path}/seat/stream", headers={"Authorization": f"Bearer {token}"}) as stream:
        messages = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        for room in (message for message in messages if "phase" in message):  # The others are the seat.
            if room["phase"] == "finished":
                return
            if room["phase"] == "decide" and room["prompt"]["number"] != answered and not dealt:
                in_play = [prize["amount"] for prize in room["prizes"] if prize["in_play"]]
                answered, dealt = room["prompt"]["number"], room["offer"] >= BOTS[name] * mean(in_play)
                post(f"{path}/decision", token, prompt=answered, deal=dealt)


room = post("/v1/deal-or-no-deal/rooms", title="Bots")
path = f"/v1/deal-or-no-deal/rooms/{room['id']}"
print(f"Room {room['code']} is at {http.base_url}{path}")
post(f"{path}/autopilot", room["token"], on=True, step_seconds=1, client_seed=secrets.token_hex(16))
with ThreadPoolExecutor(len(BOTS)) as threads:
    list(threads.map(play, BOTS))  # Reading the results raises any bot's error.
for place in http.get(f"{path}/podium").json()["items"]:
    print(f"{place['place']}. {', '.join(place['names'])}: {place['score']:,.2f}")
