// @ts-check
// A finished room's podium and series. Every screen and phone reads them from the server, so they all agree.

/** @import { PodiumPlace, Series } from "api" */
/** @import { Session } from "../session/session.js" */
/** @import { Room } from "../client/views.js" */

import { get, untilAnswered } from "../client/api.js";
import { coalesced } from "../client/timing.js";

const SERIES_ROWS = 10;

export class FinalResults {
  /** @type {{places: PodiumPlace[], series: Series} | null} */
  #fetched = null;
  #seats = -1;
  #session;
  #fetch = coalesced(() => this.#fetchBoth());

  /** @param {Session<Room>} session */
  constructor(session) {
    this.#session = session;
  }

  /** Null until they have arrived. After the finish, only removing a seat can change them. */
  current() {
    const { seats } = this.#session.feed.view;
    if (seats !== this.#seats) this.#fetch();
    this.#seats = seats;
    return this.#fetched;
  }

  async #fetchBoth() {
    const { feed, leaving } = this.#session;
    const read = () =>
      Promise.all([get(`${feed.path}/podium`), get(`${feed.path}/series?limit=${SERIES_ROWS}`)]);
    const answers = await untilAnswered(read, leaving).catch(() => null); // The feed reports a deleted room.
    if (!answers) return;
    this.#fetched = { places: answers[0].items, series: answers[1] };
    this.#session.changed();
  }
}
