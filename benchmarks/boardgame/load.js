// Usage: node load.js PORT CONNECTIONS BETS. Lone players, each with a connection and a match.

const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");
const { askLobby, connect, takeSteps } = require("./connection.js");

const [port, connections, bets] = process.argv.slice(2).map(Number);
const [BALANCE, STAKE, NUMBER, PLAYER] = [10 ** 6, 1, 4, "0"];

async function joinNewMatch(connection) {
  const { matchID } = await askLobby(port, "dice/create", { numPlayers: 1, setupData: { balance: BALANCE } });
  const { playerCredentials: credentials } = await askLobby(port, `dice/${matchID}/join`, { playerName: "bench" });
  await Promise.all([connection.next("matchData"), connection.ask("sync", matchID, PLAYER, credentials)]);
  return { connection, matchID, credentials, balance: BALANCE };
}

async function play(match) {
  const { connection, matchID, credentials } = match;
  const payload = { type: "bet", args: [STAKE, NUMBER], playerID: PLAYER, credentials };
  const action = { type: "MAKE_MOVE", payload };
  for (let made = 0; made < bets; made++) {
    const { G, _stateID } = await connection.ask("update", action, made, matchID, PLAYER);
    match.balance += STAKE * (G.dice.filter((die) => die === NUMBER).length || -1);
    assert(_stateID === made + 1 && G.balance === match.balance, "A bet was not applied.");
  }
}

/** The server answers before it saves, so the last bet may take a moment to reach the store. */
async function checkSaved({ connection, matchID, credentials, balance }) {
  for (;;) {
    const [{ state, log }] = await Promise.all([
      connection.ask("sync", matchID, PLAYER, credentials),
      connection.next("matchData"),
    ]);
    if (state._stateID === bets) return assert.deepEqual([state.G.balance, log.length], [balance, bets]);
    await sleep(10);
  }
}

async function main() {
  const all = await Promise.all(Array.from({ length: connections }, () => connect(port, "dice")));
  let matches = [];
  await takeSteps({
    prepare: async () => (matches = await Promise.all(all.map(joinNewMatch))),
    play: () => Promise.all(matches.map(play)),
    check: () => Promise.all(matches.map(checkSaved)),
  });
}

main();
