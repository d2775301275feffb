#!/bin/sh
# Plays the American show with curl and jq, taking the advice at each offer. Usage: deal.sh [SERVER]
set -eu
api=${1:-http://127.0.0.1:8000}/v1/deal-or-no-deal
call() { curl --silent --show-error --fail-with-body "$@"; }
field() { printf '%s' "$game" | jq --raw-output --compact-output "$1"; }
fresh() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }

game=$(call "$api/games" -d '{"format": "us"}')
url=$api/games/$(field .id) token=$(field .token)

while [ "$(field .phase)" != finished ]; do
    field .message
    action=$(field '.actions[0]')
    case $action in
        pick) body="{\"case\": 7, \"client_seed\": \"$(fresh)\"}" ;;
        open) body=$(field '{cases: [.cases[] | select(.state == "closed").number][:.left_to_open]}') ;;
        offer) body='{}' ;;
        decision) body=$(call "$url/analysis" | jq '{deal: (.advice.action == "deal")}') ;;
        swap) body='{"swap": false}' ;;
    esac
    game=$(call "$url/$action" -d "$body" --retry 3 \
        -H "Authorization: Bearer $token" -H "Idempotency-Key: $(fresh)")
done
call "$url/board"
