#!/bin/sh
# Tries to double $10 at Chuck-a-Luck with curl and jq, making the best bet each time. Usage: dice.sh [SERVER]
set -eu
api=${1:-http://127.0.0.1:8000}/v1/chuck-a-luck
call() { curl --silent --show-error --fail-with-body "$@"; }
field() { printf '%s' "$game" | jq --raw-output --compact-output "$1"; }
fresh() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

game=$(call -X POST "$api/games")
url=$api/games/$(field .id) token=$(field .token)

while [ "$(field .phase)" != finished ]; do
    # At the target the best bet is 0, which quits.
    amount=$(call "$api/analysis" -d "$(field '{balance, target: 20}')" | jq .best_bet)
    game=$(call "$url/bets" -d "{\"amount\": $amount, \"number\": 4, \"client_seed\": \"$(fresh)\"}" --retry 3 \
        -H "Authorization: Bearer $token" -H "Idempotency-Key: $(fresh)")
    [ "$amount" = 0 ] || field .last_roll.message
done
field .message
