// Three hands as books print them, for a problem or a review: West and East a row a suit, and South below.

/** @import {Card, Control, Layout} from "./protocol.js" */
import { cardButton } from "./blocks.js";
import { backs, cardName, face, suitSign } from "./deck.js";
import { classes, h } from "./dom.js";
import { ofSuit } from "./hands.js";
import { SUITS } from "./state.js";

const PLACES = ["west", "east", "south"];

/** @param {Layout} layout @param {Card} card @param {Record<string, number>} [vars] */
function tile({ taps, marked }, card, vars) {
  /** @type {Control | undefined} */
  const control = taps[card];
  const flags = { marked: marked.includes(card) };
  if (control) return cardButton(control, flags);
  const props = { key: card, class: classes("card tile", flags), vars, role: "img", "aria-label": cardName(card) };
  return h("span", props, face(card, "tile"));
}

/** @param {Layout} layout @param {number} index */
function hand(layout, index) {
  const { name, note, cards, faceDown } = layout.hands[index];
  const suits = SUITS.map((suit) => {
    const row = ofSuit(cards, suit).map((card) => tile(layout, card));
    const none = h("span", { class: "void" }, suitSign(suit), "—");
    return h("div", { key: suit, class: "run", vars: { n: row.length } }, row.length ? row : none);
  });
  return h(
    "div",
    { key: PLACES[index], class: classes(`lying ${PLACES[index]}`, { lit: layout.turn === index }) },
    h("p", {}, h("bdi", {}, name), note && h("small", {}, note)),
    faceDown
      ? h("div", { class: "fan", role: "img", "aria-label": String(faceDown), vars: { n: faceDown } }, backs(faceDown))
      : h("div", { class: "runs" }, suits),
  );
}

/** @param {Layout} layout */
export function layoutView(layout) {
  const piles = layout.piles.map(({ label, cards }) =>
    h(
      "figure",
      { key: label, class: "pile" },
      h("figcaption", {}, label),
      h(
        "div",
        {},
        cards.map((card) => tile(layout, card)),
      ),
    ),
  );
  const played = layout.trick.map(([index, card]) =>
    h("span", { key: card, class: `by-${PLACES[index]}` }, tile({ ...layout, taps: {} }, card)),
  );
  return h(
    "div",
    { class: "layout" },
    PLACES.map((_, index) => hand(layout, index)),
    h("div", { class: "between" }, piles, played.length > 0 && h("div", { class: "played" }, played)),
  );
}
