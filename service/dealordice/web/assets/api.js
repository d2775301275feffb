// The only module that talks to the server. A copy of this page on another origin names it with ?api=URL.

const TIME_LIMIT_MS = 15_000;
const SILENCE_LIMIT_MS = 40_000; // Heartbeats come every 15 seconds.

export const DEAL = "deal-or-no-deal";
export const DICE = "chuck-a-luck";
export const server = new URL(new URLSearchParams(location.search).get("api") ?? ".", location.href).href.replace(/\/$/, "");

export class Problem extends Error {
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }

  /** Whether the same request may succeed later. A move that failed so may even have been made. */
  get retryable() {
    return this.code === "unreachable" || this.code === "unavailable";
  }
}

const unreachable = () => new Problem({ code: "unreachable", detail: "The server cannot be reached. Try again." });

async function request(path, options) {
  const answer = await fetch(`${server}/v1/${path}`, options);
  if (answer.ok) return answer;
  // An error in any other form comes from a proxy, not from the server.
  if (answer.headers.get("Content-Type") !== "application/problem+json") throw unreachable();
  throw new Problem(await answer.json());
}

async function exchange(path, options) {
  try {
    return await (await request(path, { ...options, signal: AbortSignal.timeout(TIME_LIMIT_MS) })).json();
  } catch (error) {
    throw error instanceof Problem ? error : unreachable();
  }
}

export function get(path) {
  return exchange(path);
}

export function post(path, fields, headers = {}) {
  return exchange(path, { method: "POST", body: JSON.stringify(fields), headers: { "Content-Type": "application/json", ...headers } });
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
    const answer = await request(path, { signal: connection.signal, cache: "no-store" });
    const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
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
