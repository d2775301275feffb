"""Small games for random play: their rules, some bets, and what a bet must pay."""


def deal_rules(chance):
    prizes = [0, 0.37, 5, 5, {"amount": 50, "label": "Hamper"}, 1000]
    banker = chance.choice(["classroom", "uk-tv", "human", "human"])
    rounds = chance.choice([[2], [2], [1, 1]])
    return {
        "prizes": chance.sample(prizes, 4),
        "rounds": rounds,
        "banker": banker,
        "swap": chance.random() < 0.8,
    }


def dice_rules(chance):
    return {"table": "casino", "balance": chance.randint(2, 9), "roll_limit": chance.randint(2, 3)}


def some_bets(chance, balance):
    def bet(amount):
        kind = chance.choice(["number", "number", "big", "small"])
        return {"amount": amount, "kind": kind, "number": chance.randint(1, 6) if kind == "number" else None}

    return [
        bet(max(1, amount)) for amount in chance.choice([[], [1], [1, 1], [balance], [balance], [balance, 1]])
    ]


def net(bet, dice):
    """The casino table's payouts."""
    if bet["kind"] == "number":
        return bet["amount"] * (-1, 1, 2, 10)[dice.count(bet["number"])]
    wins = len(set(dice)) > 1 and (sum(dice) >= 11) == (bet["kind"] == "big")
    return bet["amount"] if wins else -bet["amount"]
