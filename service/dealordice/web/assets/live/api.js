// The only module that talks to the server. A copy of this page on another origin names it with ?api=URL.

import { Problem, unreachable } from "./problems.js";
import { sleep } from "./timing.js";

const READ_LIMIT_MS = 60_000; // A review may wait for the solver.
const WRITE_LIMIT_MS = 10_000;
const SILENCE_LIMIT_MS = 8_000; // Heartbeats come every 5 seconds.
const RETRY_MS = 1_000;
const CLOCK_TOLERANCE_MS = 2_000; // The Date header has whole seconds.

export const DEAL = "deal-or-no-deal";
export const DICE = "chuck-a-luck";
export const server = new URL(new URLSearchParams(location.search).get("api") ?? ".", location.href).href.replace(/\/$/, "");

let clockError = 0;

/** The time by the server's clock, since a phone's may be minutes out. */
export function serverTime() {
  return Date.now() + (Math.abs(clockError) > CLOCK_TOLERANCE_MS ? clockError : 0);
}

export function url(path) {
  return `${server}/v1/${path}`;
}

async function request(path, options) {
  const response = await fetch(url(path), { ...options, cache: "no-store" });
  clockError = Date.parse(response.headers.get("Date")) + 500 - Date.now() || 0;
  if (response.ok) return response;
  // An error in any other form comes from a proxy, not from the server.
  if (response.headers.get("Content-Type") !== "application/problem+json") throw unreachable();
  throw new Problem(await response.json());
}

/** Gives the response's JSON, or else its text. */
export async function send({ path, method = "POST", body, token, headers = {}, timeLimit = WRITE_LIMIT_MS }) {
  try {
    const response = await request(path, {
      method,
      body: JSON.stringify(body),
      headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
      signal: AbortSignal.timeout(timeLimit),
    });
    return await (response.headers.get("Content-Type") === "application/json" ? response.json() : response.text());
  } catch (error) {
    throw error instanceof Problem ? error : unreachable();
  }
}

export function get(path, token) {
  return send({ path, method: "GET", token });
}

export function getSlowly(path) {
  return send({ path, method: "GET", timeLimit: READ_LIMIT_MS });
}

export function post(path, body) {
  return send({ path, body });
}

/** Uneven, so that a hall of phones does not come back all at once. */
export function backOff() {
  const online = new Promise((resolve) => addEventListener("online", resolve, { signal: AbortSignal.timeout(2 * RETRY_MS) }));
  return Promise.race([online, sleep(RETRY_MS * (0.5 + Math.random()))]);
}

/** Tries until the server has said yes or no. Once `leaving` is aborted it never settles. */
export async function untilAnswered(attempt, leaving) {
  while (!leaving.aborted) {
    try {
      const result = await attempt();
      if (!leaving.aborted) return result;
    } catch (problem) {
      if (!problem.retryable && !leaving.aborted) throw problem;
      await backOff();
    }
  }
  return new Promise(() => {});
}

/** Yields each message of a stream. Unlike EventSource, it notices a connection that has gone silent. */
export async function* messages(path, connection) {
  let watchdog;
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => connection.abort(), SILENCE_LIMIT_MS);
  };
  try {
    expectMore();
    const response = await request(path, { signal: connection.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectMore();
      const blocks = (unfinished + chunk.value).split("\n\n");
      unfinished = blocks.pop();
      for (const block of blocks) {
        const fields = Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
        if (fields.event) yield { event: fields.event, data: JSON.parse(fields.data) };
      }
    }
  } finally {
    clearTimeout(watchdog);
  }
}

/** crypto.randomUUID is missing on plain HTTP, which is how a hall's network connects. */
export function randomText() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
