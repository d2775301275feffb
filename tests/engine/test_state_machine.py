"""Random play of both games over HTTP, legal or not."""

import json
from collections import Counter

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from dealordice.catalogue import KINDS
from dealordice.engine.verify import verify
from tests.support.machines import run_until_reached
from tests.support.playing import DEAL, DICE, Player

pytestmark = pytest.mark.slow

SEED = "a seed that must stay secret"
TEXT = st.text(st.characters(exclude_categories=("Cc", "Cs")), max_size=5)
PRIZE = st.fixed_dictionaries(
    {"amount": st.integers(0, 10**6).map(lambda cents: cents / 100), "label": st.none() | TEXT}
)
DEAL_FIELDS = st.fixed_dictionaries(
    {"banker": st.sampled_from(["classroom", "average", "us-tv", "uk-tv", "human"]), "swap": st.booleans()},
    optional={"prizes": st.lists(PRIZE, min_size=3, max_size=6)},
)
BET = st.fixed_dictionaries(
    {"amount": st.integers(1, 12), "number": st.integers(1, 6)}
) | st.fixed_dictionaries(
    {"amount": st.integers(1, 12), "kind": st.sampled_from(["big", "small", "field", "any-triple"])}
)


class BothGames(RuleBasedStateMachine):
    def __init__(self, http, seen):
        super().__init__()
        self.http, self.seen, self.deal, self.dice = http, seen, None, None
        self.last_added_up = None

    @initialize(fields=DEAL_FIELDS, table=st.sampled_from(["classic", "casino"]), balance=st.integers(1, 60))
    def create(self, fields, table, balance):
        self.deal = Player(self.http, DEAL, seed=SEED, **fields)
        self.dice = Player(self.http, DICE, seed=SEED, table=table, balance=balance)

    def attempt(self, player, action, **fields):
        before, answer = player.game, player.send(action, **fields)
        player.game = player.read()
        self.seen.add((action, answer.is_success))
        if answer.is_success:
            assert answer.json() == player.game
            repeated_offer = action == "offer" and before["phase"] == "decide"
            assert repeated_offer or (
                action in before["actions"] and player.game["version"] == before["version"] + 1
            )
        else:
            assert answer.is_client_error
            assert player.game == before
        assert player.game["phase"] == "finished" or SEED not in answer.text

    @rule(action=st.sampled_from([None] * 5 + ["pick", "open", "offer", "decision", "swap"]), data=st.data())
    def move_in_deal(self, action, data):
        game = self.deal.game
        action = action or next(iter(game["actions"]), "offer")
        case = st.integers(1, len(game["cases"]) + 1)
        by_hand = {"amount": st.integers(0, 9999), "token": st.just(self.deal.banker_token)}
        fields = {
            "pick": {"case": case, "client_seed": TEXT},
            "open": {
                "cases": st.just(self.deal.closed()[: game["left_to_open"]]) | st.lists(case, max_size=3)
            },
            "offer": by_hand if self.deal.banker_token else {},
            "decision": {"deal": st.sampled_from([False, False, False, True])},
            "swap": {"swap": st.booleans()},
        }
        self.attempt(self.deal, action, **data.draw(st.fixed_dictionaries(fields[action])))

    @rule(bets=st.lists(BET, min_size=1, max_size=3), client_seed=st.none() | TEXT)
    def roll(self, bets, client_seed):
        if len(bets) == 1:
            self.attempt(self.dice, "bets", **bets[0], client_seed=client_seed)
        else:
            self.attempt(self.dice, "rolls", bets=bets, client_seed=client_seed)

    @invariant()
    def the_dice_money_adds_up(self):
        if self.dice.game == self.last_added_up:
            return
        transcript, self.last_added_up = self.dice.read("transcript"), self.dice.game
        game, events = transcript["game"], transcript["events"]
        nets = [bet["net"] for event in events for bet in event["bets"]]
        assert game["balance"] == game["starting_balance"] + sum(nets) >= 0
        assert game["version"] == len(events)
        assert (SEED in json.dumps(transcript)) == (game["balance"] == 0)

    @invariant()
    def the_prizes_add_up_and_closed_cases_stay_secret(self):
        game = self.deal.game
        finished = game["phase"] == "finished"
        shown = [case for case in game["cases"] if finished or case["state"] == "opened"]
        gone = [prize for prize in game["prizes"] if finished or not prize["in_play"]]
        assert Counter((case["amount"], case["label"]) for case in shown) == Counter(
            (p["amount"], p["label"]) for p in gone
        )
        assert all(case["amount"] is case["label"] is None for case in game["cases"] if case not in shown)
        assert (SEED in json.dumps(game)) == finished
        if finished:
            last = game["offers"][-1]
            taken = last if last["accepted"] else game["cases"][game["held_case"] - 1]
            assert game["result"]["winnings"] == taken["amount"]

    def teardown(self):
        """Finish both games. Whatever happened, they must verify."""
        if self.dice is None:
            return
        for player in (self.deal, self.dice):
            player.finish()
            replayed = verify(KINDS, player.read("transcript"), player.game["fairness"]["commitment"])
            assert replayed.moves == player.game["version"]


def test_random_play_keeps_every_promise(http_on_each_database):
    http = http_on_each_database
    actions = ("pick", "open", "offer", "decision", "bets", "rolls")
    wanted = {(action, accepted) for action in actions for accepted in (True, False)}
    run_until_reached(lambda seen: BothGames(http, seen), wanted, examples=15, steps=30)
