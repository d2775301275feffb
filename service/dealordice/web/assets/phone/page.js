// A room's page for a player: just their question, what they need to answer it, their money and their rank.

import { t } from "../i18n/translate.js";
import { DEAL } from "../live/api.js";
import { admit } from "../live/entry.js";
import { recall } from "../live/memory.js";
import { unreachable } from "../live/problems.js";
import { Session } from "../live/session.js";
import { currencyOf, nameOf } from "../rooms/common.js";
import { findRematch, openRoom } from "../rooms/rematches.js";
import { roomStatus } from "../rooms/status.js";
import { soundButton } from "../show/speaker.js";
import { h, redraw } from "../ui/dom.js";
import { ordinal, titleOf, topBar } from "../ui/frame.js";
import { amount } from "../ui/money.js";
import { Scenes } from "../ui/scenes.js";
import { address } from "../ui/share.js";
import { betScene } from "./bets.js";
import { decisionScene } from "./decisions.js";
import { finalScene } from "./final.js";
import { joinScene } from "./join.js";
import { lastResultLink } from "./last-result.js";
import { Seat } from "./seat.js";

export async function phonePage({ kind, id, again, result, token: linked }, leaving) {
  const room = await openRoom(kind, id);
  const hadToken = Boolean(linked || recall(id).seat);
  const token = await admit(room, "seat", linked);
  const rematch = await findRematch(room, "seat", Boolean(result));
  const playing = room.mode === "apart" ? await fetchOwnGameScene() : kind === DEAL ? decisionScene : betScene;
  const session = new Session(room, "seat", leaving);
  const seat = new Seat(session, token);
  let mustAnswerAgain = Boolean(again);
  const status = roomStatus();
  const lastResult = lastResultLink(seat, rematch);
  const heading = h("h1");
  const onclick = () => seat.leave();
  const notYou = h("button.not-you", { type: "button", "data-move": "true", onclick }, t("phoneSeat.notYou"));
  const standing = h("p.standing");
  const scenes = new Scenes({
    join: () => joinScene(seat),
    loading: () => ({ element: h("p.centred", {}, t("phoneSeat.finding")), update() {} }),
    play: () => playing(seat),
    final: () => finalScene(seat),
    gone: lastResult.deletedScene,
  });

  function sceneName() {
    if (session.feed.deleted) return "gone";
    if (!seat.token) return "join";
    if (!seat.view) return "loading";
    return seat.room.phase === "finished" ? "final" : "play";
  }

  function draw() {
    if (session.ready) rematch.follow(seat.room);
    status.update(session.feed.deleted ? null : seat.room);
    lastResult.update();
    notYou.hidden = !seat.view || Boolean(rematch.addressIn(seat.room));
    redraw(heading, seat.view?.name, () => (seat.view ? nameOf(seat.view) : titleOf(room)));
    redraw(standing, [seat.view, seat.room.seats, seat.room.phase], () => seat.view && moneyAndRank(seat));
    if (mustAnswerAgain && seat.view) tellToAnswerAgain();
    return scenes.update(sceneName());
  }

  /** After this drawing, since a new question clears what is reported. */
  function tellToAnswerAgain() {
    mustAnswerAgain = false;
    history.replaceState(null, "", address(room, "seat"));
    if (seat.room.prompt && !seat.answer) queueMicrotask(() => session.report(t("phoneSeat.answerAgain")));
  }

  seat.lost = hadToken && !token;
  document.title = `${titleOf(room)} · Deal or Dice`;
  session.start({ draw, made: (move, response) => seat.made(move, response), ownerOf: (move) => seat.ownerOf(move) });
  const bar = topBar(h("div.seat-holder", {}, heading, notYou), standing, soundButton("phone", leaving));
  bar.classList.add("with-seat");
  return [bar, lastResult.element, status.element, session.noticeElement(), scenes.element];
}

/** Only a phone with a game of its own needs the staging. */
async function fetchOwnGameScene() {
  const [{ ownGameScene }, { stagingStyles }] = await Promise.all([import("./own-game.js"), import("../staging/styles.js")]).catch(() => {
    throw Object.assign(unreachable(), { needsReload: true });
  });
  await stagingStyles();
  return ownGameScene;
}

function moneyAndRank({ view: { score, rank }, room }) {
  if (score === null)
    return h(
      "strong",
      {},
      room.mode === "together" && room.phase !== "finished" ? t("phoneSeat.stillIn") : t("phoneSeat.noScore"),
    );
  return [
    h("strong", {}, amount(score, currencyOf(room))),
    // The last screen gives the place on the podium, which may differ from the rank.
    room.phase !== "finished" && h("span", {}, t("phoneSeat.rankOfAll", { rank: ordinal(rank), players: room.seats })),
  ];
}
