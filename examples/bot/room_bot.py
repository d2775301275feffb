"""Opens a room, seats five bots, plays one board, and prints the standings. Usage: room_bot.py [SERVER]

It needs only httpx, which comes with dealordice.
"""

import secrets
import sys

import httpx

# Each bot deals at the first offer of at least this share of the mean.
BOTS = {"Timid": 0.2, "Careful": 0.4, "Steady": 0.6, "Bold": 0.8, "Reckless": 1.2}

http = httpx.Client(base_url=sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")


def post(path, token=None, **fields):
    response = http.post(path, json=fields, headers={"Authorization": f"Bearer {token}"} if token else {})
    if response.is_error:
        sys.exit(response.json()["detail"])
    return response.json()


room = post("/v1/deal-or-no-deal/rooms", format="us", title="Bots")
path, host = f"/v1/deal-or-no-deal/rooms/{room['id']}", room["token"]
still_in = {name: post(f"{path}/seats", name=name)["token"] for name in BOTS}
print(f"Room {room['code']} is at {http.base_url}{path}")

room = post(f"{path}/pick", host, case=7, client_seed=secrets.token_hex(16))
while room["phase"] == "open":
    closed = [case["number"] for case in room["cases"] if case["state"] == "closed"]
    post(f"{path}/open", host, cases=closed[: room["left_to_open"]])
    room = post(f"{path}/offer", host)
    print(room["message"])

    prompt = room["prompt"]["number"]
    in_play = [prize["amount"] for prize in room["prizes"] if prize["in_play"]]
    for name, token in list(still_in.items()):
        deal = room["offer"] >= BOTS[name] * sum(in_play) / len(in_play)
        post(f"{path}/decision", token, prompt=prompt, deal=deal)
        if deal:
            del still_in[name]
    room = post(f"{path}/settle", host, prompt=prompt)

room = post(f"{path}/settle", host, prompt=room["prompt"]["number"])  # Nobody answers the swap, so all keep.
print(room["message"])
for row in http.get(f"{path}/standings").json()["items"]:
    print(f"{row['rank']}. {row['name']:<9}{row['score']:>14,.2f}  {row['outcome']}")
