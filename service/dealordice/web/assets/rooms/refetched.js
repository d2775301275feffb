// @ts-check
// Something that the room's view lacks, fetched again whenever the room has changed.
/** @import { Room } from "../client/views.js" */
/** @import { Session } from "../session/session.js" */
import { untilAnswered } from "../client/api.js";
import { coalesced, sleep } from "../client/timing.js";

const REST_MS = 500;

/** @template T */
export class Refetched {
  /** @type {T | null} */
  value = null;
  /** The room's version when the value was asked for. It is at least that new. */
  version = -1;
  #asked = "";
  #fetch;

  /**
   * @param {Session<Room>} session
   * @param {() => Promise<T>} read
   */
  constructor(session, read) {
    this.#fetch = coalesced(async () => {
      const { version } = session.feed.view;
      // The feed reports a deleted room.
      this.value = await untilAnswered(read, session.leaving).catch(() => null);
      this.version = version;
      session.changed();
      await sleep(REST_MS);
    });
  }

  /**
   * Call it from whatever draws the value, so that nothing is fetched while that is not shown.
   * @param {unknown} cue The value is fetched again when this changes.
   */
  current(cue) {
    const wanted = JSON.stringify(cue);
    if (wanted !== this.#asked) this.#fetch();
    this.#asked = wanted;
    return this.value;
  }
}
