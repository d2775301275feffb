// A room's page for the big screen, the host and the banker. They see the same; the role decides the buttons.

import { diceMessage } from "../chuck-a-luck/messages.js";
import { t } from "../i18n/translate.js";
import { DEAL } from "../live/api.js";
import { admit } from "../live/entry.js";
import { recall } from "../live/memory.js";
import { Player } from "../live/player.js";
import { Session } from "../live/session.js";
import { PODIUM_BEATS } from "../show/beats.js";
import { soundButton } from "../show/speaker.js";
import { stagingStyles } from "../staging/styles.js";
import { button, h, moveButton, setText } from "../ui/dom.js";
import { onlyWatching, titleBar, titleOf } from "../ui/frame.js";
import { Scenes } from "../ui/scenes.js";
import { address, openShare } from "../ui/share.js";
import { autopilotButton, autopilotSwitch } from "./autopilot.js";
import { stayAwake } from "./awake.js";
import { cageScene } from "./cage.js";
import { isHomework } from "./common.js";
import { gatheringScene } from "./gathering.js";
import { homeworkScene } from "./homework.js";
import { Hosting } from "./hosting.js";
import { manageDialog } from "./manage.js";
import { promptControls } from "./prompt.js";
import { findRematch, openRoom } from "./rematches.js";
import { resultsScene } from "./results.js";
import { Roster } from "./roster.js";
import { roomStatus } from "./status.js";
import { boardScene } from "./together.js";
import { nextContestant, turnScene } from "./turns.js";

export async function screenPage({ kind, id, role: wanted, token: linked }, leaving) {
  const [room] = await Promise.all([openRoom(kind, id), stagingStyles()]);
  const token = wanted !== "watch" && (await admit(room, wanted, linked));
  const role = token ? wanted : "watch";
  const rematch = await findRematch(room, role);
  const session = new Session(room, role, leaving);
  const player = new Player(session, session.feed, role, token);
  const hosting = role === "host" ? new Hosting(player) : undefined;
  const manage = hosting && manageDialog(hosting);
  const roster = new Roster(session);
  const prompt = promptControls(player, hosting);
  const status = roomStatus(hosting && autopilotSwitch(hosting));
  let picking = false;

  function starter() {
    if (room.mode === "together" && kind !== DEAL) return firstBets(player, prompt);
    if (!hosting) return { element: room.mode === "together" ? casesToPick(room) : h("p.waiting", {}, t("bigScreen.hostStartsSoon")), update() {} };
    if (room.mode === "together")
      return { element: moveButton(t("bigScreen.start"), () => ((picking = true), session.changed()), "gold.big"), update() {} };
    const next = nextContestant(hosting, roster, "gold.big");
    return { element: [next.element, button(t("bigScreen.addPlayers"), manage.open)], update: next.update };
  }

  function gatheringControls() {
    const parts = hosting ? [starter(), autopilotButton(hosting)] : [starter()];
    return { element: parts.map(({ element }) => element), update: () => parts.map((part) => part.update()) };
  }

  const scenes = new Scenes({
    gathering: () => gatheringScene(player, roster, gatheringControls()),
    homework: () => homeworkScene(player, hosting),
    board: () => boardScene(player, prompt, hosting),
    cage: () => cageScene(player, prompt),
    turn: () => turnScene(player, roster, hosting),
    results: () => resultsScene(player, roster, rematch, hosting),
  });

  function sceneFor({ phase, mode, rolls, featured_seat, featured_game }) {
    if (session.feed.deleted) return "gone";
    const isStagingPlay = player.beat && !PODIUM_BEATS.includes(player.beat.name);
    if (phase === "finished" && !isStagingPlay) return "results";
    if (isHomework(player.view) && !featured_seat) return "homework";
    if (mode === "apart") return featured_seat || (role === "banker" && featured_game) ? "turn" : "gathering";
    if (kind === DEAL) return phase !== "pick" || picking ? "board" : "gathering";
    return rolls || isStagingPlay ? "cage" : "gathering";
  }

  session.start({
    draw() {
      if (session.ready) rematch.follow(player.view);
      status.update(session.feed.deleted ? null : player.view);
      manage?.update();
      return scenes.update(sceneFor(player.view));
    },
    refused: (move, problem) => hosting?.refused(move, problem),
  });
  stayAwake(leaving);
  const share = button(t("bigScreen.share"), () => openShare(t("roomLinks.heading"), links(room, role)));
  return [
    titleBar(
      titleOf(room),
      null,
      soundButton("screen", leaving),
      role === "banker" && h("span.role", {}, t("bigScreen.bankerBadge")),
      scenes.tools,
      manage && button(t("bigScreen.manage"), manage.open),
      share,
    ),
    role !== wanted && onlyWatching(wanted),
    status.element,
    session.noticeElement(),
    scenes.element,
  ];
}

/** The first roll is bet on while the room is still gathering. */
function firstBets(player, prompt) {
  const call = h("p.waiting.first-bets", { role: "status" });
  return { element: [call, prompt.element], update: () => (setText(call, diceMessage(player.view, player.role)), prompt.update()) };
}

/** A screen that only watches cannot know that the host has pressed Start, so it shows the cases all along. */
function casesToPick(room) {
  const cases = room.cases.map(({ number }) => h("span", {}, number));
  return [
    h("div.line-up", { "aria-hidden": "true", "--count": cases.length, "data-format": room.rules.format }, cases),
    h("p.waiting", {}, t("bigScreen.hostStartsSoon")),
  ];
}

function links(room, role) {
  const { host, banker } = role === "host" ? recall(room.id) : {};
  return [
    { name: t("roomLinks.players"), hint: t("roomLinks.playersHint", { code: room.code }), fragment: address(room) },
    { name: t("roomLinks.bigScreen"), hint: t("roomLinks.bigScreenHint"), fragment: address(room, "watch") },
    banker && { name: t("roomLinks.banker"), hint: t("roomLinks.bankerHint"), fragment: address(room, "banker", banker) },
    host && {
      name: t("roomLinks.host"),
      hint: t("roomLinks.hostHint"),
      fragment: address(room, "host", host),
    },
  ];
}
