// Usage: node load.js PORT CONNECTIONS BETS. Takes each step named on standard input, then echoes it.
// It speaks socket.io's protocol itself, since boardgame.io's client would also run the game's reducer.

const assert = require("node:assert/strict");
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const [port, connections, bets] = process.argv.slice(2).map(Number);
const [BALANCE, STAKE, NUMBER, PLAYER] = [10 ** 6, 1, 4, "0"];
// How Engine.IO's packets begin, and socket.io's within them for the game's namespace.
const [OPEN, PING, PONG, CONNECT, EVENT] = ["0", "2", "3", "40/dice,", "42/dice,"];

class Connection {
  #socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
  #waiting = new Map();

  constructor() {
    this.#socket.on("message", (packet) => this.#receive(packet.toString()));
  }

  next(event) {
    return new Promise((resolve) => this.#waiting.set(event, resolve));
  }

  /** boardgame.io answers an event with one of the same name. */
  ask(event, ...values) {
    this.#socket.send(EVENT + JSON.stringify([event, ...values]));
    return this.next(event);
  }

  #receive(packet) {
    if (packet.startsWith(EVENT)) {
      const [event, _matchID, body] = JSON.parse(packet.slice(EVENT.length));
      this.#waiting.get(event)?.(body);
    } else if (packet.startsWith(CONNECT)) this.#waiting.get("connect")();
    else if (packet.startsWith(OPEN)) this.#socket.send(CONNECT);
    else if (packet === PING) this.#socket.send(PONG);
    else assert.fail(`An unexpected packet: ${packet}`);
  }
}

async function connect() {
  const connection = new Connection();
  await connection.next("connect");
  return connection;
}

async function askLobby(path, fields) {
  const response = await fetch(`http://127.0.0.1:${port}/games/dice/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
  });
  assert.equal(response.status, 200);
  return response.json();
}

async function joinNewMatch(connection) {
  const { matchID } = await askLobby("create", { numPlayers: 1, setupData: { balance: BALANCE } });
  const { playerCredentials: credentials } = await askLobby(`${matchID}/join`, { playerName: "bench" });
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
  const all = await Promise.all(Array.from({ length: connections }, connect));
  let matches = [];
  const steps = {
    prepare: async () => (matches = await Promise.all(all.map(joinNewMatch))),
    play: () => Promise.all(matches.map(play)),
    check: () => Promise.all(matches.map(checkSaved)),
  };
  for await (const step of createInterface({ input: process.stdin })) {
    // boardgame.io meets most refused moves with silence, which only a time limit can notice.
    const limit = setTimeout(() => assert.fail(`The step "${step}" did not finish.`), 60_000);
    await steps[step]();
    clearTimeout(limit);
    console.log(step);
  }
  process.exit();
}

main();
