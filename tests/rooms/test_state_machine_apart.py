"""Random play, legal or not, in rooms where each seat has its own game."""

import pytest
from hypothesis.stateful import initialize

from tests.support.playing import DEAL, DICE, Player
from tests.support.random_games import deal_rules, dice_rules, net, some_bets
from tests.support.room_machine import CHANCE, RoomMachine, first

pytestmark = pytest.mark.slow


class Apart(RoomMachine):
    wanted = RoomMachine.wanted | {
        "game",
        "game: room_finished",
        "move",
        "move after the close",
        "game finished",
    }

    def round(self, chance):
        return [self.play, self.play, *self.interruptions(chance)]

    def closed(self):
        """The standings stay as they are."""

    def play(self, chance):
        for seat in chance.sample(list(self.seats.values()), min(2 + self.finished, len(self.seats))):
            self.play_as(seat, chance)

    def play_as(self, seat, chance):
        token = seat.tokens[0]
        if seat.player is None:
            if answers := self.host_move("game", first(room_finished=self.finished), "games", token=token):
                path, self.begun = answers[0].headers["Location"], True
                seat.player = Player.resume(self.http, path, token, self.hosts[0].banker_token)
                self.score(seat)
            return
        player, player.token = seat.player, token
        if player.game["result"]:
            self.attempt("move", "game_finished", lambda *_: self.refused_move(player))
            return
        self.move(chance, player)
        self.read()
        assert self.room["featured_game"] == player.path
        self.reached.add("move after the close" if self.finished else "move")
        if not self.finished:
            seat.took_part = True
            self.score(seat)
            if seat.outcome:
                self.reached.add("game finished")


class DealApart(Apart):
    @initialize(chance=CHANCE)
    def create(self, chance):
        self.open(DEAL, 1, mode="apart", **deal_rules(chance))

    def refused_move(self, player):
        return player.send("pick", case=1)

    def move(self, chance, player):
        """A round at a time."""
        if player.game["phase"] == "swap":
            player.move("swap", swap=chance.random() < 0.5)
            return
        if player.game["phase"] == "pick":
            player.move("pick", case=chance.randint(1, 4))
        player.open_round()
        player.move("offer", **{"token": player.banker_token, "amount": 5} if player.banker_token else {})
        player.move("decision", deal=chance.random() < 0.5)

    def score(self, seat):
        game = seat.player.game
        if result := game["result"]:
            seat.score, seat.outcome = result["winnings"], result["outcome"]
            seat.label = game["offers"][-1]["label"] if seat.outcome == "deal" else result["held_label"]


class DiceApart(Apart):
    @initialize(chance=CHANCE)
    def create(self, chance):
        self.open(DICE, 1, mode="apart", **dice_rules(chance))

    def refused_move(self, player):
        return player.send("quit")

    def move(self, chance, player):
        balance = player.game["balance"]
        bets = some_bets(chance, balance)
        if sum(bet["amount"] for bet in bets) > balance:
            self.attempt("move", "insufficient_funds", lambda *_: player.send("rolls", bets=bets))
            bets = bets[:1]
        if bets:
            game = player.move("rolls", bets=bets)
            assert game["balance"] == balance + sum(net(bet, game["last_roll"]["dice"]) for bet in bets)
        else:
            player.move("quit")

    def score(self, seat):
        game = seat.player.game
        seat.score, seat.outcome = game["balance"], (game["result"] or {}).get("outcome")


@pytest.mark.parametrize("machine", [DealApart, DiceApart])
def test_random_play_keeps_every_promise(clock, start_app, database_url, machine):
    machine.run(start_app(database_url), clock)
