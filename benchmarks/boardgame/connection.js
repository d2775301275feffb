// A light client of boardgame.io. It speaks socket.io's protocol itself, since boardgame.io's own client
// would also run the game's reducer.

const assert = require("node:assert/strict");
const { createInterface } = require("node:readline");
const WebSocket = require("ws");

// How Engine.IO's packets begin.
const [OPEN, PING, PONG] = ["0", "2", "3"];

class Connection {
  /** If it is set, it gets each update's packet, unparsed. */
  onUpdate;
  #socket;
  #waiting = new Map();
  #connect;
  #event;
  #update;

  constructor(port, game) {
    // How socket.io's packets begin, in the game's namespace.
    [this.#connect, this.#event, this.#update] = [`40/${game},`, `42/${game},`, `42/${game},["update"`];
    this.#socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
    this.#socket.on("message", (packet) => this.#receive(packet.toString()));
  }

  next(event) {
    return new Promise((resolve) => this.#waiting.set(event, resolve));
  }

  send(event, ...values) {
    this.#socket.send(this.#event + JSON.stringify([event, ...values]));
  }

  /** boardgame.io answers an event with one of the same name. */
  ask(event, ...values) {
    this.send(event, ...values);
    return this.next(event);
  }

  parse(packet) {
    const [event, _matchID, body] = JSON.parse(packet.slice(this.#event.length));
    return { event, body };
  }

  #receive(packet) {
    if (this.onUpdate && packet.startsWith(this.#update)) this.onUpdate(packet);
    else if (packet.startsWith(this.#event)) {
      const { event, body } = this.parse(packet);
      this.#waiting.get(event)?.(body);
    } else if (packet.startsWith(this.#connect)) this.#waiting.get("connect")();
    else if (packet.startsWith(OPEN)) this.#socket.send(this.#connect);
    else if (packet === PING) this.#socket.send(PONG);
    else assert.fail(`An unexpected packet: ${packet}`);
  }
}

async function connect(port, game) {
  const connection = new Connection(port, game);
  await connection.next("connect");
  return connection;
}

async function askLobby(port, path, fields) {
  const response = await fetch(`http://127.0.0.1:${port}/games/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(fields),
  });
  assert.equal(response.status, 200);
  return response.json();
}

/** Takes each step named on standard input, then echoes it. */
async function takeSteps(steps) {
  for await (const step of createInterface({ input: process.stdin })) {
    // boardgame.io meets most refused moves with silence, which only a time limit can notice.
    const limit = setTimeout(() => assert.fail(`The step "${step}" did not finish.`), 60_000);
    await steps[step]();
    clearTimeout(limit);
    console.log(step);
  }
  process.exit();
}

module.exports = { askLobby, connect, takeSteps };
