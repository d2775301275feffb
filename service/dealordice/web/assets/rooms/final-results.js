// @ts-check
// A finished room's podium and series. Every screen and phone reads them from the server, so they all agree.
/** @import { PodiumPlace, Series } from "api" */
/** @import { Room } from "../client/views.js" */
/** @import { Session } from "../session/session.js" */
import { seesSeats } from "./common.js";
import { Refetched } from "./refetched.js";

const SERIES_ROWS = 10;

/**
 * Gives a function that gives them: null until they have arrived, and with neither where they are private.
 * @param {Session<Room>} session
 * @returns {() => {places?: PodiumPlace[], series?: Series} | null}
 */
export function finalResults(session) {
  const { feed } = session;
  const results = new Refetched(session, async () => {
    const [podium, series] = await Promise.all([
      feed.read("podium"),
      feed.read(`series?limit=${SERIES_ROWS}`),
    ]);
    return { places: podium.items, series };
  });
  // After the finish, only removing a seat can change them.
  return () => (seesSeats(session) ? results.current(feed.view.seats) : {});
}
