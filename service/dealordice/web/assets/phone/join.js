// Giving a name, to take a seat.

import { field, form, h, moveButton, redraw } from "../ui/dom.js";
import { address } from "../ui/share.js";

const LOST =
  "This phone's link no longer works: the host removed the seat, or gave it a new link. Ask for that link, or join afresh.";

export function joinScene(seat) {
  const name = h("input", { required: true, autofocus: true, maxlength: 100, autocomplete: "nickname" });
  const watch = h("a.button.plain", { href: address(seat.room, "watch") }, "Just watch");
  const entry = form(
    "form.entry",
    () => seat.join(name.value.trim()),
    field("Your name", name, "Everyone in the room will see it."),
    moveButton("Join", null, "gold.big"),
  );
  const panel = h("div.panel.entry");

  function update() {
    const { phase, locked, code } = seat.room;
    const closed =
      phase === "finished" ? "This room has finished." : locked && "This room is locked. Ask the host to let you in.";
    const back = ({ name, token }) => moveButton(["Go back to", h("bdi", {}, name)], () => seat.take(token));
    redraw(panel, [closed, seat.lost, seat.putAside], () => [
      h("h2", {}, `Room ${code}`),
      seat.lost && h("p.warning", {}, LOST, seat.lostAnswer && " The answer that you sent was cancelled."),
      closed ? h("p", {}, closed) : entry,
      seat.putAside.map(back),
      watch,
    ]);
    return closed;
  }

  return { element: h("div.centred", {}, panel), update };
}
