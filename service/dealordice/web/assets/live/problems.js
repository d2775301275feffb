// The API's refusals, in words for people who have never seen the API.

const MOVED_ON = "The game changed first, so that was not played. Look again.";
const WORDS = {
  version_mismatch: MOVED_ON,
  wrong_phase: MOVED_ON,
  case_unavailable: MOVED_ON,
  too_many_cases: MOVED_ON,
  game_finished: "The game had already ended.",
  prompt_closed: "That question has closed. What you see now is what counted.",
  seat_out: "You are out of this game already.",
  seat_not_found: "That player has already left the room.",
  room_finished: "This room has finished.",
  room_locked: "This room is locked. Ask the host to let you in.",
  room_full: "This room is full.",
  name_taken: "Someone here already has that name. Choose another, or if it is you, ask the host for a new link.",
  wrong_token: "This link no longer works. Ask for a new one.",
  api_key_required: "This server needs its API key for that.",
  game_not_found: "This game was deleted, or its link is cut short.",
  room_not_found: "This room was deleted, or its link is cut short.",
  body_too_large: "That is too much text. Shorten it, and try again.",
};

export class Problem extends Error {
  constructor({ code, detail, errors }) {
    super(WORDS[code] ?? (errors ? describeFaults(errors) : detail));
    this.code = code;
  }

  /** Whether the same request may succeed later. A move that failed so may even have been made. */
  get retryable() {
    return this.code === "unreachable" || this.code === "unavailable";
  }

  get missing() {
    return this.code === "game_not_found" || this.code === "room_not_found";
  }
}

export function unreachable() {
  return new Problem({ code: "unreachable", detail: "The server cannot be reached." });
}

function describeFaults([{ pointer, detail }, ...others]) {
  // "/prizes/1/label" is "Prize 2, label".
  const place = pointer
    .replace(/s\/(\d+)/g, (_, index) => ` ${Number(index) + 1}`)
    .slice(1)
    .replaceAll("/", ", ")
    .replaceAll("_", " ");
  const prefix = place && `${place[0].toUpperCase()}${place.slice(1)}: `;
  return prefix + detail.replace(/\bSend\b/g, "Use") + (others.length ? ` (And ${others.length} more to mend.)` : "");
}
