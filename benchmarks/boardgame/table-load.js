// Usage: node table-load.js PORT SEATS. The players of one table, each with a connection.
// Like the phones in phones.py, they parse nothing until the clock has stopped.

const assert = require("node:assert/strict");
const { askLobby, connect, takeSteps } = require("./connection.js");

const [port, seats] = process.argv.slice(2).map(Number);
const BALANCE = 10 ** 6;

async function join(matchID, seat) {
  const playerID = String(seat - 1);
  const joined = await askLobby(port, `table/${matchID}/join`, { playerID, playerName: `Seat ${seat}` });
  const credentials = joined.playerCredentials;
  const connection = await connect(port, "table");
  await connection.ask("sync", matchID, playerID, credentials);
  return { connection, matchID, playerID, credentials, amount: 1 + (seat % 97), number: 1 + (seat % 6), balance: BALANCE };
}

/** Resolves once the player has been told of that roll. */
function bet(player, roll) {
  const { connection, matchID, playerID, credentials, amount, number } = player;
  const payload = { type: "bet", args: [roll, amount, number], playerID, credentials };
  const rolled = `"rolls":${roll},`;
  connection.send("update", { type: "MAKE_MOVE", payload }, (roll - 1) * seats, matchID, playerID);
  return new Promise((resolve) => {
    connection.onUpdate = (packet) => packet.includes(rolled) && resolve((player.told = packet));
  });
}

function check(players) {
  const views = players.map(({ connection, told }) => connection.parse(told).body.G);
  for (const [place, player] of players.entries()) {
    const { dice, balance } = views[place];
    assert.deepEqual(dice, views[0].dice);
    player.balance += player.amount * (dice.filter((die) => die === player.number).length || -1);
    assert.equal(balance, player.balance);
  }
}

async function main() {
  const { matchID } = await askLobby(port, "table/create", { numPlayers: seats, setupData: { balance: BALANCE } });
  const players = [];
  for (let seat = 1; seat <= seats; seat++) players.push(await join(matchID, seat));
  let roll = 0;
  await takeSteps({
    prepare: () => roll++,
    play: () => Promise.all(players.map((player) => bet(player, roll))),
    check: () => check(players),
  });
}

main();
