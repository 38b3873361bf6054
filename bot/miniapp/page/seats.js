// Who sits where, and the plate with his name, call, tricks and score.

/** @import {Scene} from "./protocol.js" */
import { suited } from "./deck.js";
import { classes, h } from "./dom.js";
import { state, word } from "./state.js";

/** @typedef {{near: number, left: number, right: number, out: number | null}} Places */

/** The three hands, clockwise from the near one. The dealer of four, who has none, sits above them; when he is the
 * viewer the table is turned so that this is his true place. @param {Scene} scene @returns {Places | null} */
export function placesOf({ deal, me, shown }) {
  if (!deal) return null;
  const { circle, sittingOut: out } = deal;
  const holders = circle.filter((seat) => seat !== out);
  const opposite = out !== null && out === me ? circle[(circle.indexOf(out) + 2) % circle.length] : null;
  const near = [me, shown, opposite].find((seat) => seat !== null && holders.includes(seat)) ?? Math.min(...holders);
  const next = (/** @type {number} */ steps) => holders[(holders.indexOf(near) + steps) % holders.length];
  return { near, left: next(1), right: next(2), out };
}

/** @param {Places} places @param {number | null} seat */
export function sideOf(places, seat) {
  return Object.entries(places).find(([, sitting]) => sitting === seat)?.[0] ?? "out";
}

/** @param {string} label @param {string} figure */
function figure(label, figure) {
  return h("span", {}, h("abbr", { title: label }, label.slice(0, 1)), figure);
}

/** @param {Scene} scene @param {number} index */
export function plate({ seats, deal }, index) {
  const { name, role, call, notes, tricks, score, withDiscard } = seats[index];
  const bubble = state.bubbles.get(index);
  const leads = deal?.firstHand === index && deal.phase !== "play";
  const remarks = [withDiscard && word("withDiscard"), ...notes, leads && word("firstHand")].filter(Boolean);
  return h(
    "div",
    { class: classes("plate", { turn: deal?.turn === index, declarer: role === "declarer" }), "data-seat": index },
    h(
      "div",
      { class: "who" },
      h("bdi", { class: "name" }, name),
      score &&
        h(
          "span",
          { class: "score" },
          figure(word("pool"), score.pool),
          figure(word("mountain"), score.mountain),
          h("b", {}, score.balance),
        ),
    ),
    tricks !== null &&
      (index !== deal?.sittingOut || deal.contract === "allpass") &&
      h("span", { class: "tricks" }, h("span", { class: "unseen" }, word("tricks")), String(tricks)),
    h(
      "div",
      { class: "tags" },
      call && h("span", { key: `call ${call}`, class: "call" }, suited(call)),
      h("span", { class: "notes" }, suited(remarks.join(" · "))),
    ),
    bubble && h("p", { key: `bubble ${bubble}`, class: "bubble", "aria-hidden": "true" }, h("span", {}, bubble)),
  );
}
