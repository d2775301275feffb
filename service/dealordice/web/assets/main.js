// Shows the view that the address's fragment names:
//   #/    #/host    #/KIND/ID    #/KIND/ID/watch    #/KIND/ID/player/TOKEN    #/KIND/ID/banker/TOKEN

import { DEAL, DICE } from "./api.js";
import { button, h, show } from "./dom.js";
import { topBar } from "./frame.js";
import { gamePage } from "./game.js";
import { hostPage } from "./host/form.js";
import { lobbyPage } from "./lobby.js";
import { recall, remember } from "./memory.js";

let leaving;

function page(signal) {
  const [, section, id, asked = "player", token] = location.hash.split("/");
  if (section === "host") return hostPage();
  if (![DEAL, DICE].includes(section) || !/^\w+$/.test(id ?? "")) return lobbyPage();

  const wantsToMove = asked === "player" || asked === "banker";
  if (wantsToMove && token) {
    // The creator's own tokens are known to be good, so no link replaces them.
    if (!recall(id).createdHere) remember(id, { [asked]: token });
    // The address bar may be on a projector.
    history.replaceState(null, "", `#/${section}/${id}/${asked}`);
  }
  return gamePage(section, id, wantsToMove && recall(id)[asked] ? asked : "watch", signal);
}

async function route() {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  document.title = "Deal or Dice";
  let parts;
  try {
    parts = await page(signal);
  } catch (problem) {
    parts = [topBar(), h("main.loading", {}, h("h1", {}, problem.message), button("Try again", route, "gold"))];
  }
  if (signal.aborted) return;
  show(document.body, parts);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
