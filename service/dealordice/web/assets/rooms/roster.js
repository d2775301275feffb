// @ts-check
// A room's standings, fetched again as the room changes. The room itself has only its first ten.
/** @import { StandingsRow } from "api" */
/** @import { Room } from "../client/views.js" */
/** @import { Session } from "../session/session.js" */
import { seesSeats } from "./common.js";
import { Refetched } from "./refetched.js";

export const PAGE_SIZE = 200;
export const LARGEST_PAGE = 1_000;

export class Roster {
  offset = 0;
  #session;
  #rows;

  /**
   * @param {Session<Room>} session
   * @param {number} most How many rows from `offset`.
   */
  constructor(session, most = PAGE_SIZE) {
    this.#session = session;
    this.#rows = new Refetched(session, () => readStandings(session, this.offset, most));
  }

  get version() {
    return this.#rows.version;
  }

  current() {
    return this.#rows.current([this.#session.feed.view.version, this.offset]) ?? [];
  }
}

/** @param {Session<Room>} session */
export async function readStandings(session, offset = 0, most = Infinity) {
  /** @type {StandingsRow[]} */
  const rows = [];
  while (seesSeats(session) && rows.length < most) {
    const limit = Math.min(LARGEST_PAGE, most - rows.length);
    const { items } = await session.feed.read(`standings?offset=${offset + rows.length}&limit=${limit}`);
    rows.push(...items);
    if (items.length < limit) break;
  }
  return rows;
}
