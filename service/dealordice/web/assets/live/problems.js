// @ts-check
// The API's refusals, in words for people who have never seen the API.

/** @import { Fault } from "api" */

const MOVED_ON = "The game changed first, so that was not played. Look again.";
/** @type {Record<string, string>} */
const WORDS = {
  version_mismatch: MOVED_ON,
  wrong_phase: MOVED_ON,
  case_unavailable: MOVED_ON,
  too_many_cases: MOVED_ON,
  game_finished: "The game had already ended.",
  prompt_closed: MOVED_ON,
  seat_out: "You are out of this game already.",
  seat_not_found: "That player has already left the room.",
  room_finished: "This room has finished.",
  room_locked: "This room is locked. Ask the host to let you in.",
  room_full: "This room is full.",
  name_taken:
    "Someone here already has that name. Choose another, or if it is you, ask the host for a new link.",
  wrong_token: "This link no longer works. Ask for a new one.",
  api_key_required: "This server needs its API key for that.",
  game_not_found: "This game was deleted, or its link is cut short.",
  room_not_found: "This room was deleted, or its link is cut short.",
  body_too_large: "That is too much text. Shorten it, and try again.",
};

/** @type {Record<string, string>} */
const KINDS = {
  integer: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "names and values in curly brackets",
};

/** For the lists that people fill in, what one item is called. @type {Record<string, string | undefined>} */
const ITEM_NAMES = { prizes: "prize", rounds: "round", bets: "bet", cases: "case", fractions: "fraction" };

export class Problem extends Error {
  /** @param {{code: string, detail: string, errors?: Fault[]}} problem */
  constructor({ code, detail, errors }) {
    super(WORDS[code] ?? (errors ? describeFaults(errors) : detail));
    this.code = code;
  }

  /**
   * The message for a refused move. It names the move if that came too late.
   * @param {string} label
   */
  about(label) {
    if (this.message === MOVED_ON) return `The game changed first, so “${label}” was not played. Look again.`;
    if (this.code === "game_finished") return `The game had already ended, so “${label}” was not played.`;
    if (this.code === "room_finished") return afterClosing(label);
    return this.message;
  }

  /** Whether the same request may succeed later. A move that failed so may even have been made. */
  get retryable() {
    return this.code === "unreachable" || this.code === "unavailable";
  }

  get missing() {
    return this.code === "game_not_found" || this.code === "room_not_found";
  }
}

/** @param {string} label What was pressed. */
export function afterClosing(label) {
  return `“${label}” came after the room closed, and did not count.`;
}

export function unreachable() {
  return new Problem({ code: "unreachable", detail: "The server cannot be reached." });
}

/**
 * For a `catch`: gives the Problem, and throws any other error on, since that is a bug in the page.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/** @param {Fault[]} faults */
function describeFaults([first, ...others]) {
  const place = placeOf(first.pointer);
  const prefix = place && `${place[0].toUpperCase()}${place.slice(1)}: `;
  return (
    prefix +
    (adviceFor(first) || first.detail) +
    (others.length ? ` (And ${others.length} more to mend.)` : "")
  );
}

/**
 * "/prizes/1/label" is "prize 2, label".
 * @param {string} pointer
 */
function placeOf(pointer) {
  /** @type {string[]} */
  const names = [];
  for (const step of pointer.split("/").slice(1)) {
    const list = step && Number.isInteger(Number(step)) && names.pop();
    names.push(list ? `${ITEM_NAMES[list] ?? list} ${Number(step) + 1}` : step.replaceAll("_", " "));
  }
  return names.join(", ");
}

/**
 * Gives nothing where the code says too little, and the server's own sentence is then shown as it is.
 * @param {Fault} fault
 */
function adviceFor({ code, expected, minimum, maximum, decimals, character, choices }) {
  const [least, most] = [minimum, maximum].map((bound) => bound?.toLocaleString("en-US"));
  const range =
    least && most
      ? ` from ${least} to ${most}`
      : least
        ? ` of ${least} or more`
        : most
          ? ` up to ${most}`
          : "";
  switch (code) {
    case "missing":
      return "Fill this in.";
    case "wrong_type":
      return expected && `Use ${KINDS[expected]}${range}.`;
    case "out_of_range":
      return range && expected && `Use ${KINDS[expected]}${range}.`;
    case "too_precise":
      return decimals ? `Use at most ${decimals} decimals.` : "Use a whole number.";
    case "too_long":
      return most && `Use at most ${most} characters.`;
    case "too_many":
      return most && `Give at most ${most}.`;
    case "too_few":
      return least && `Give at least ${least}.`;
    case "bad_character":
      return character && `Remove the invisible character ${character}.`;
    case "unknown_choice":
      return choices && `Choose one of these: ${choices.join(", ")}.`;
  }
}
