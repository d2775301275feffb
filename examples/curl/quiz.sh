#!/bin/sh
# Plays a quiz of two questions with curl and jq, dealing whenever the offer beats the mean. Usage: quiz.sh [SERVER]
set -eu
api=${1:-http://127.0.0.1:8000}/v1/quiz
call() { curl --silent --show-error --fail-with-body "$@"; }
field() { printf '%s' "$game" | jq --raw-output --compact-output "$1"; }
fresh() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }
move() {
    game=$(call "$url/$1" -d "$2" --retry 3 -H "Authorization: Bearer $token" -H "Idempotency-Key: $(fresh)")
    field .message
}

game=$(call "$api/games" -d '{"questions": [
    {"text": "7 x 8?", "choices": ["54", "56", "64"], "right": [2]},
    {"text": "The capital of France?", "answers": ["Paris"]}]}')
url=$api/games/$(field .id) token=$(field .token)

for answer in '"choice": 2' '"text": "paris"'; do
    move ask '{}'
    field .question.text
    move answer "{$answer, \"client_seed\": \"$(fresh)\"}"
    move offer '{}'
    move decision "$(field 'if .offer >= ([.prizes[] | select(.in_play).amount] | add / length)
        then {deal: true} else {deal: false, case: 1} end')"
done
