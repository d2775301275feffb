// The dice bet on boardgame.io. With --folder it keeps matches in FlatFile, and otherwise in memory.

const { parseArgs } = require("node:util");
const { INVALID_MOVE } = require("boardgame.io/core");
// FlatFile uses node-persist, pinned at 3.1.0: the write queue of 3.1.3 can hold a save back for a second.
const { FlatFile, Server } = require("boardgame.io/server");

function bet({ G, random }, amount, number) {
  const affordable = Number.isInteger(amount) && amount >= 1 && amount <= G.balance;
  if (!affordable || ![1, 2, 3, 4, 5, 6].includes(number)) return INVALID_MOVE;
  const dice = random.D6(3);
  const hits = dice.filter((die) => die === number).length;
  G.dice = dice;
  G.balance += hits ? hits * amount : -amount;
}

const game = {
  name: "dice",
  disableUndo: true,
  setup: (_, { balance }) => ({ balance, dice: [] }),
  moves: { bet },
};

// The rig passes --workers to every server.
const options = { port: { type: "string" }, folder: { type: "string" }, workers: { type: "string" } };
const { port, folder } = parseArgs({ options }).values;

const server = Server({ games: [game], origins: [], db: folder && new FlatFile({ dir: folder }) });
server.router.get("/healthz", (context) => (context.status = 204));
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
