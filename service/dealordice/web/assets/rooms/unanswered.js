// @ts-check
// Who has yet to answer, once they are few enough to name.
/** @import { Room } from "../client/views.js" */
/** @import { Session } from "../session/session.js" */
import { current } from "../i18n/language.js";
import { t } from "../i18n/translate.js";
import { h, setText } from "../ui/dom.js";
import { seesSeats } from "./common.js";
import { Refetched } from "./refetched.js";

const MOST_NAMED = 6;

/** @param {Session<Room>} session */
export function unansweredNames(session) {
  const element = h("p.unanswered");
  /** @type {Refetched<{prompt: number, items: {name: string}[]}>} */
  const seats = new Refetched(session, () => session.feed.read("unanswered"));
  const list = new Intl.ListFormat(current.locale, { style: "narrow" });

  function update() {
    const { number, answered = 0, expected = 0 } = session.feed.view.prompt ?? {};
    const left = expected - answered;
    const isWanted = answered > 0 && left > 0 && left <= MOST_NAMED && seesSeats(session);
    const found = isWanted ? seats.current([number, answered, expected]) : null;
    // The marks keep a name that is written right to left from turning its neighbours.
    const names =
      found && found.prompt === number ? found.items.map(({ name }) => `\u2068${name}\u2069`) : [];
    setText(element, names.length ? t("roomPrompt.waitingFor", { names: list.format(names) }) : "");
  }

  return { element, update };
}
