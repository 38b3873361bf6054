// The whole page: the bar, the cloth, and whatever lies over them.

/** @import {Deal, Panel, Scene} from "./protocol.js" */
/** @import {Places} from "./seats.js" */
import { show } from "./actions.js";
import { bar } from "./bar.js";
import { controlButton } from "./blocks.js";
import { calls } from "./calls.js";
import { face, suited } from "./deck.js";
import { classes, h } from "./dom.js";
import { farHand, nearHand } from "./hands.js";
import { middle, resultSlip } from "./middle.js";
import { overlayView, panelContent, questionView } from "./overlays.js";
import { catchUp, playback } from "./playback.js";
import { placesOf, plate } from "./seats.js";
import { redraw, sentMove, state, word } from "./state.js";
import { termed } from "./terms.js";

const EMBLEM = ["Jc", "Qd", "Ks", "Ah"];

/** @param {Scene} scene @param {Deal} deal */
function facts(scene, { goals, multiplier, notes, sittingOut, price }) {
  const pills = goals.map(({ label, taken, needed }) =>
    h(
      "span",
      { class: "fact" },
      h("bdi", {}, suited(label)),
      h("b", {}, needed ? `${taken}/${needed}` : String(taken)),
    ),
  );
  return h(
    "div",
    { class: "facts" },
    sittingOut !== null && h("div", { class: "seat out" }, plate(scene, sittingOut)),
    pills,
    !goals.length &&
      !notes.length &&
      h("span", { key: "rules", class: "remarks" }, scene.practice ? price : scene.headline),
    multiplier > 1 && h("b", { class: "fact factor" }, `×${multiplier}`),
    notes.length > 0 && h("span", { class: "remarks" }, suited(notes.join(" · "))),
  );
}

/** @param {Scene} scene */
function notices(scene) {
  const views = scene.notices.map(({ title, lines = [], controls = [] }) => {
    // Where the cloth has no room for the lines under a title, they are a tap away.
    const text = h(
      "button",
      { class: classes("notice-text", { longer: title && lines.length }), on: { click: () => show("notices") } },
      title && h("b", {}, suited(title)),
      lines.map((line) => h("span", {}, suited(line))),
    );
    const buttons = controls.length > 0 && h("div", { class: "controls" }, controls.map(controlButton));
    return h("div", { class: "notice" }, Boolean(title || lines.length) && text, buttons);
  });
  return h("div", { class: "notices", role: "status" }, views);
}

/** @param {Scene} scene */
function prompt(scene) {
  const again = state.raised && word(state.raised.startsWith("play ") ? "tapToPlay" : "tapToDeclare");
  return h(
    "div",
    { class: classes("prompt", { mine: scene.awaited && !sentMove() }) },
    h(
      "p",
      { role: "status" },
      h("b", {}, termed(again || scene.prompt)),
      !again && scene.hint && h("span", { class: "hint" }, " ", termed(scene.hint)),
    ),
  );
}

function skipFinale() {
  if (!playback.finale) return;
  catchUp();
  redraw();
}

/** During a finale the plates and the trick are the old deal's, and the new one's cards wait unseen, ready for use.
 * @param {Scene} scene @param {Scene} seen @param {Deal} deal the one seen @param {Places} places */
function cloth(scene, seen, deal, places) {
  const dealt = placesOf(scene);
  const buttons = scene.deal && calls(scene.deal);
  const open = [places.left, places.right].some((seat) => seen.seats[seat].hand);
  const result = !playback.finale && scene.result?.number !== state.resultRead && scene.result;
  const far = (/** @type {"left" | "right"} */ side) =>
    h("div", { key: side, class: `seat ${side}` }, plate(seen, places[side]), dealt && farHand(scene, dealt[side]));
  return h(
    "main",
    {
      class: classes(`cloth during-${deal.phase}`, { open, finale: playback.finale, "with-result": result }),
      on: { click: skipFinale, focusin: (event) => event.target.matches(":focus-visible") && skipFinale() },
    },
    facts(seen, deal),
    far("left"),
    far("right"),
    h("div", { class: "centre" }, result ? resultSlip(scene, result) : middle(seen, deal, places), buttons),
    notices(scene),
    prompt(scene),
    h(
      "div",
      { key: "near", class: "seat near" },
      plate(seen, places.near),
      h("div", { class: "shortcuts" }, scene.shortcuts.map(controlButton)),
    ),
    dealt && nearHand(scene, dealt.near),
  );
}

/** The lobby, the settlement or the list of games, on the bare cloth. @param {Panel | null} panel @param {Scene | null} scene */
function board(panel, scene) {
  return h(
    "main",
    { key: "board", class: "cloth bare" },
    scene?.result && scene.result.number !== state.resultRead && resultSlip(scene, scene.result),
    scene?.stage !== "finished" &&
      scene?.stage !== "interval" &&
      h(
        "div",
        { class: "emblem" },
        EMBLEM.map((card, i) => h("span", { class: "card", vars: { i } }, face(card, "whole"))),
      ),
    panel &&
      h(
        "div",
        { class: classes("panel board", { "with-sheet": panel.sheet }) },
        h("div", { class: "panel-head" }, h(scene ? "h2" : "h1", {}, suited(panel.title))),
        h("div", { class: "panel-body", tabindex: 0 }, panelContent(panel)),
      ),
    scene && notices(scene),
  );
}

function screen() {
  const { scene, home, fatal } = state;
  if (fatal) return [h("main", { class: "cloth bare" }, h("h1", { class: "question", role: "alert" }, fatal))];
  if (!scene) return [home ? board(home, null) : h("main", { class: "cloth bare" }, h("div", { class: "spinner" }))];
  const seen = playback.finale ?? scene;
  const places = placesOf(seen);
  return [
    bar(seen),
    seen.deal && places && !seen.main ? cloth(scene, seen, seen.deal, places) : board(scene.main, scene),
  ];
}

/** A screen reader says each of these as it appears. @param {Scene} scene */
function spoken({ seats, result }) {
  const lines = [
    ...seats.flatMap(({ name, call }) => (call ? `${name}: ${call}` : [])),
    ...[...state.bubbles].map(([seat, text]) => `${seats[seat]?.name}: ${text}`),
    ...(result && result.number !== state.resultRead ? [[result.title, ...result.lines].join(". ")] : []),
  ];
  return lines.map((line) => h("p", { key: line }, line));
}

export function page() {
  const { overlay, question, toast, online, fatal, scene, settings } = state;
  const lost = !online && !fatal && word("reconnecting");
  return h(
    "div",
    { class: classes("page", { "four-colours": settings.fourColours, still: !settings.pause, lost }) },
    h("div", { class: "screen", inert: !fatal && Boolean(overlay || question) }, screen()),
    !fatal && overlay && overlayView(overlay),
    !fatal && question && questionView(question),
    h(
      "div",
      { class: "alerts", role: "alert" },
      lost && h("p", { class: "reconnecting" }, h("span", { class: "spinner" }), lost),
      toast && h("p", { key: toast, class: "toast" }, suited(toast)),
    ),
    h("div", { class: "unseen", role: "log" }, scene && spoken(scene)),
  );
}
