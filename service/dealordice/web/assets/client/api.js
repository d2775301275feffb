// @ts-check
// The only module that talks to the server. A copy of this page on another origin names it with ?api=URL.

import { Problem, unreachable } from "./problems.js";

const READ_LIMIT_MS = 60_000; // A review may wait for the solver.
const WRITE_LIMIT_MS = 10_000;
const SILENCE_LIMIT_MS = 8_000; // Heartbeats come every 5 seconds.
const MEAN_BACK_OFF_MS = 1_000;
const CLOCK_TOLERANCE_MS = 2_000; // The Date header has whole seconds.

const namedServer = new URLSearchParams(location.search).get("api");
export const server = new URL(namedServer ?? ".", location.href).href.replace(/\/$/, "");

/**
 * @typedef {object} Request
 * @property {string} path After /v1/.
 * @property {string} [method] POST unless given.
 * @property {unknown} [body]
 * @property {string} [token]
 * @property {Record<string, string>} [headers]
 * @property {number} [timeLimit] In milliseconds.
 */

let clockError = 0;

/** The time by the server's clock, since a phone's may be minutes out. */
export function serverTime() {
  return Date.now() + (Math.abs(clockError) > CLOCK_TOLERANCE_MS ? clockError : 0);
}

/** @param {string} path */
export function url(path) {
  return `${server}/v1/${path}`;
}

/**
 * @param {Request} request
 * @param {AbortSignal} [signal]
 */
async function respondTo({ path, method = "POST", body, token, headers }, signal) {
  const response = await fetch(url(path), {
    method,
    body: JSON.stringify(body),
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
    cache: "no-store",
    signal,
  });
  clockError = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now() || 0;
  if (response.ok) return response;
  // An error in any other form comes from a proxy, not from the server.
  if (response.headers.get("Content-Type") !== "application/problem+json") throw unreachable();
  throw new Problem(await response.json());
}

/**
 * Gives the response's JSON, or else its text. It throws nothing but a Problem.
 * @param {Request} request
 * @returns {Promise<any>}
 */
export async function send(request) {
  const connection = new AbortController();
  const timer = setTimeout(() => connection.abort(), request.timeLimit ?? WRITE_LIMIT_MS);
  try {
    const response = await respondTo(request, connection.signal);
    const isJson = response.headers.get("Content-Type") === "application/json";
    return await (isJson ? response.json() : response.text());
  } catch (error) {
    throw error instanceof Problem ? error : unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} path
 * @param {string} [token]
 */
export function get(path, token) {
  return send({ path, method: "GET", token });
}

/**
 * @param {string} path
 * @param {string} [token]
 */
export function getSlowly(path, token) {
  return send({ path, method: "GET", token, timeLimit: READ_LIMIT_MS });
}

/**
 * @param {string} path
 * @param {unknown} body
 */
export function post(path, body) {
  return send({ path, body });
}

/**
 * A link cannot send a token, so a download is fetched whole. It throws nothing but a Problem.
 * @param {string} path
 * @param {string} [token]
 */
export async function getFile(path, token) {
  try {
    const response = await respondTo({ path, method: "GET", token });
    const named = response.headers.get("Content-Disposition") ?? "";
    const name = /filename\*=UTF-8''([^;]+)/i.exec(named) ?? /filename="([^"]+)"/.exec(named);
    return new File([await response.blob()], decodeURIComponent(name?.[1] ?? ""));
  } catch (error) {
    throw error instanceof Problem ? error : unreachable();
  }
}

/**
 * Waits for a random time, so that a hall of phones does not come back all at once, or until the network is back.
 * @returns {Promise<void>}
 */
export function backOff() {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, MEAN_BACK_OFF_MS * (0.5 + Math.random()));
    addEventListener("online", finish);
    function finish() {
      clearTimeout(timer);
      removeEventListener("online", finish);
      resolve();
    }
  });
}

/**
 * Tries until the server has said yes or no. Once `leaving` is aborted it never settles.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} leaving
 * @returns {Promise<T>}
 */
export async function untilAnswered(attempt, leaving) {
  while (!leaving.aborted) {
    try {
      const result = await attempt();
      if (!leaving.aborted) return result;
    } catch (error) {
      if (!(error instanceof Problem && error.retryable) && !leaving.aborted) throw error;
      await backOff();
    }
  }
  return new Promise(() => {});
}

/**
 * Yields each message of a stream. Unlike EventSource, it can send a token, and notices a silent connection.
 * @param {string} path
 * @param {AbortController} connection
 * @param {string} [token]
 * @returns {AsyncGenerator<{event: string, data: any}>}
 */
export async function* messages(path, connection, token) {
  let watchdog = 0;
  const expectMore = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => connection.abort(), SILENCE_LIMIT_MS);
  };
  try {
    expectMore();
    const { body } = await respondTo({ path, method: "GET", token }, connection.signal);
    if (!body) return;
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectMore();
      const blocks = (unfinished + chunk.value).split("\n\n");
      unfinished = blocks.pop() ?? "";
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
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
