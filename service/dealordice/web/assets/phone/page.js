// A room's page for a player: just their question, what they need to answer it, their money and their rank.

import { DEAL } from "../live/api.js";
import { admit } from "../live/entry.js";
import { recall } from "../live/memory.js";
import { Session } from "../live/session.js";
import { openRoom, rematchFollower } from "../rooms/rematches.js";
import { currencyOf, nameOf } from "../rooms/standings.js";
import { h, redraw } from "../ui/dom.js";
import { ordinal, titleOf, topBar } from "../ui/frame.js";
import { amount } from "../ui/money.js";
import { Scenes } from "../ui/scenes.js";
import { betScene } from "./bets.js";
import { decisionScene } from "./decisions.js";
import { finalScene } from "./final.js";
import { joinScene } from "./join.js";
import { ownGameScene } from "./own-game.js";
import { Seat } from "./seat.js";

export async function phonePage({ kind, id, token: linked }, leaving) {
  const room = await openRoom(kind, id);
  const hadToken = Boolean(linked || recall(id).seat);
  const token = await admit(room, "seat", linked);
  const session = new Session(room, "seat", leaving);
  const seat = new Seat(session, token);
  const followRematch = rematchFollower(room, "seat");
  const heading = h("h1");
  const standing = h("p.standing");
  const playing = room.mode === "apart" ? ownGameScene : kind === DEAL ? decisionScene : betScene;
  const scenes = new Scenes({
    join: () => joinScene(seat),
    loading: () => ({ element: h("p.centred", {}, "Finding your seat…"), update() {} }),
    play: () => playing(seat),
    final: () => finalScene(seat),
  });

  function sceneName() {
    if (session.feed.deleted) return "gone";
    if (!seat.token) return "join";
    if (seat.room.phase === "finished") return seat.current ? "final" : "loading";
    return seat.view ? "play" : "loading";
  }

  function draw() {
    if (session.ready) followRematch(seat.room);
    seat.keepUp();
    redraw(heading, seat.view?.name, () => (seat.view ? nameOf(seat.view) : titleOf(room)));
    if (seat.current || !seat.view) redraw(standing, [seat.view, seat.room.seats], () => seat.view && moneyAndRank(seat));
    return scenes.update(sceneName());
  }

  seat.lost = hadToken && !token;
  document.title = `${titleOf(room)} · Deal or Dice`;
  session.start({ draw, made: (move, response) => seat.made(move, response), refused: seat.refresh });
  return [topBar(heading, standing), session.notice(), scenes.element];
}

function moneyAndRank({ view: { score, rank }, room }) {
  if (score === null) return h("strong", {}, room.mode === "together" && room.phase !== "finished" ? "Still in" : "No score");
  return [
    h("strong", {}, amount(score, currencyOf(room))),
    h("span", {}, `${ordinal(rank)} of ${room.seats.toLocaleString("en-US")}`),
  ];
}
