// Plays both games, and a room, with generated types. Usage: npm ci && npm start -- [SERVER]
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Problem = components["schemas"]["ProblemDetails"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8000" });

async function ok<T>(call: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

function as({ id, token }: { id: string; token: string }) {
  return {
    params: { path: { id }, header: { "Idempotency-Key": randomUUID() } },
    headers: { Authorization: `Bearer ${token}` },
  };
}

async function playDeal() {
  const route = "/v1/deal-or-no-deal/games";
  const player = await ok(api.POST(route, { body: { prizes: [1, 5, 20, 100, { amount: 500, label: "a bicycle" }] } }));
  let game = await ok(api.POST(`${route}/{id}/pick`, { ...as(player), body: { case: 3, client_seed: randomUUID() } }));
  while (game.result === null) {
    const closed = game.cases.filter(({ state }) => state === "closed").map(({ number }) => number);
    await ok(api.POST(`${route}/{id}/open`, { ...as(player), body: { cases: closed.slice(0, game.left_to_open) } }));
    const { offer, message } = await ok(api.POST(`${route}/{id}/offer`, as(player)));
    console.log(message);
    game = await ok(api.POST(`${route}/{id}/decision`, { ...as(player), body: { deal: (offer ?? 0) > 150 } }));
  }
  console.log(game.message);
}

async function playDice() {
  const route = "/v1/chuck-a-luck/games";
  const player = await ok(api.POST(route, { body: { table: "casino" } }));
  const bets = [{ amount: 2, number: 4 }, { amount: 1, kind: "big" }];
  for (let roll = 0; roll < 3; roll++) {
    await ok(api.POST(`${route}/{id}/rolls`, { ...as(player), body: { bets, client_seed: randomUUID() } }));
  }
  const game = await ok(api.POST(`${route}/{id}/quit`, as(player)));
  const { items } = await ok(api.GET(`${route}/{id}/events`, { params: { path: { id: game.id } } }));
  for (const event of items) console.log(event.type === "roll" ? event.message : game.message);
}

async function playRoom() {
  const route = "/v1/deal-or-no-deal/rooms";
  const host = await ok(api.POST(route, { body: { format: "one-round" } }));
  const { id } = await ok(api.GET("/v1/codes/{code}", { params: { path: { code: host.code } } }));
  const params = { path: { id } };
  await ok(api.POST(`${route}/{id}/pick`, { ...as(host), body: { case: 25, client_seed: randomUUID() } }));
  await ok(api.POST(`${route}/{id}/open`, { ...as(host), body: { cases: [1, 2, 3, 4, 5, 6] } }));
  const prompt = (await ok(api.POST(`${route}/{id}/offer`, as(host)))).prompt?.number ?? 0;
  for (const name of ["Dealer", "Gambler"]) {
    const { token } = await ok(api.POST(`${route}/{id}/seats`, { params, body: { name } }));
    const headers = { Authorization: `Bearer ${token}` };
    await ok(api.POST(`${route}/{id}/decision`, { params, headers, body: { prompt, deal: name === "Dealer" } }));
  }
  await ok(api.POST(`${route}/{id}/settle`, { ...as(host), body: { prompt } }));
  const { items } = await ok(api.GET(`${route}/{id}/standings`, { params }));
  for (const { rank, name, score } of items) console.log(`Rank ${rank}: ${name}, with ${score}`);
}

await playDeal();
await playDice();
await playRoom();
