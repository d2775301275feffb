// Two dice games on boardgame.io. With --folder it keeps matches in FlatFile, and otherwise in memory.

const { parseArgs } = require("node:util");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
// FlatFile uses node-persist, pinned at 3.1.0: the write queue of 3.1.3 can hold a save back for a second.
const { FlatFile, Server } = require("boardgame.io/server");

function isAllowed(amount, number, balance) {
  return Number.isInteger(amount) && amount >= 1 && amount <= balance && [1, 2, 3, 4, 5, 6].includes(number);
}

function winnings(amount, number, dice) {
  return amount * (dice.filter((die) => die === number).length || -1);
}

function betAlone({ G, random }, amount, number) {
  if (!isAllowed(amount, number, G.balance)) return INVALID_MOVE;
  const dice = random.D6(3);
  G.dice = dice;
  G.balance += winnings(amount, number, dice);
}

const alone = {
  name: "dice",
  disableUndo: true,
  setup: (_, { balance }) => ({ balance, dice: [] }),
  moves: { bet: betAlone },
};

/** The last bet rolls the dice, which saves a host's move. */
function betAtTable({ G, ctx, playerID, random }, roll, amount, number) {
  if (roll !== G.rolls + 1 || !isAllowed(amount, number, G.balances[playerID])) return INVALID_MOVE;
  if (!G.bets[playerID]) G.answered++;
  G.bets[playerID] = { amount, number };
  if (G.answered < ctx.numPlayers) return;
  const dice = random.D6(3);
  for (const [id, bet] of Object.entries(G.bets)) G.balances[id] += winnings(bet.amount, bet.number, dice);
  Object.assign(G, { rolls: roll, dice, answered: 0, bets: {} });
}

const table = {
  name: "table",
  disableUndo: true,
  setup: ({ ctx }, { balance }) => ({ rolls: 0, dice: [], answered: 0, bets: {}, balances: Array(ctx.numPlayers).fill(balance) }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { bet: { move: betAtTable, client: false, redact: true, ignoreStaleStateID: true } },
  playerView: ({ G: { rolls, dice, answered, bets, balances }, playerID }) => ({
    rolls,
    dice,
    answered,
    bet: bets[playerID],
    balance: balances[playerID],
  }),
};

// The rig passes --workers to every server.
const options = { port: { type: "string" }, folder: { type: "string" }, workers: { type: "string" } };
const { port, folder } = parseArgs({ options }).values;

const server = Server({ games: [alone, table], origins: [], db: folder && new FlatFile({ dir: folder }) });
server.router.get("/healthz", (context) => (context.status = 204));
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
