// One page of a room's standings, fetched again as the room changes. The room itself has only its first ten.

import { get, untilAnswered } from "../client/api.js";
import { coalesced, sleep } from "../client/timing.js";

export const PAGE_SIZE = 200;
export const LARGEST_PAGE = 1_000;
const REST_MS = 500;

export class Roster {
  rows = [];
  offset = 0;
  /** The room's version when the rows were asked for. They are at least that new. */
  version = -1;
  #asked;
  #fetch;

  constructor(session, pageSize = PAGE_SIZE) {
    this.session = session;
    this.pageSize = pageSize;
    this.#fetch = coalesced(() => this.#fetchPage());
  }

  /** Call it from whatever draws the rows, so that nothing is fetched while they are not shown. */
  current() {
    const wanted = `${this.session.feed.view.version} ${this.offset}`;
    if (wanted !== this.#asked) this.#fetch();
    this.#asked = wanted;
    return this.rows;
  }

  /** Everyone who joined after that seat, in order. A room that does not fit one page is read whole. */
  async joinedAfter(number) {
    const { path, view } = this.session.feed;
    const rows = view.seats > this.pageSize ? [] : this.rows;
    for (let offset = 0; view.seats > this.pageSize && offset < view.seats; offset += LARGEST_PAGE) {
      rows.push(...(await get(`${path}/standings?offset=${offset}&limit=${LARGEST_PAGE}`)).items);
    }
    return rows.filter((seat) => seat.number > number).sort((a, b) => a.number - b.number);
  }

  async #fetchPage() {
    const { feed, leaving } = this.session;
    const { version } = feed.view;
    const read = () => get(`${feed.path}/standings?offset=${this.offset}&limit=${this.pageSize}`);
    const { items } = await untilAnswered(read, leaving).catch(() => ({ items: [] })); // The feed reports a deleted room.
    Object.assign(this, { rows: items, version });
    this.session.changed();
    await sleep(REST_MS);
  }
}
