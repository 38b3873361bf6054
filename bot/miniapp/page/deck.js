// Cards and suit signs, put together from the symbols in index.html.

/** @import {Card} from "./protocol.js" */
/** @import {Child, View} from "./dom.js" */
import { h } from "./dom.js";
import { RANKS, SUITS, state, word } from "./state.js";

const SIGNS = "♠♣♦♥";
/** @type {Map<string, View>} the same view is never compared with itself, which keeps a redraw short */
const faces = new Map();

/** @param {Card} card */
function rankLabel(card) {
  return state.settings.ranks[RANKS.indexOf(card[0])];
}

/** As a screen reader says it. @param {Card} card */
export function cardName(card) {
  return `${word(`rank ${card[0]}`) || rankLabel(card)} ${word(`of ${card[1]}`)}`;
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  return h("use", { href: `#suit-${suit}`, x, y, width: size, height: size });
}

/** It keeps to the right, where the next card of a hand covers it whole. @param {Card} card */
function picture([rank, suit]) {
  if ("JQK".includes(rank)) {
    return [
      h(
        "g",
        { transform: "translate(45 11) scale(.95)" },
        h("rect", { class: "court", width: 52, height: 124, rx: 4 }),
        h("use", { href: `#court-${rank}` }),
        h("use", { href: `#court-${rank}`, transform: "rotate(180 26 62)" }),
        h("path", { class: "gilt", d: "M0 62h52" }),
      ),
    ];
  }
  if (rank !== "A") return [pip(suit, 45, 82, 49)];
  return [h("circle", { class: "court", cx: 69.5, cy: 108, r: 24.5 }), pip(suit, 52, 90, 35)];
}

/** A whole card, or a tile: its index alone, for where cards are small.
 * @param {Card} card @param {"whole" | "tile"} shape */
export function face(card, shape) {
  const label = rankLabel(card);
  const key = `${card} ${label} ${shape}`;
  let view = faces.get(key);
  if (!view) {
    const whole = shape === "whole";
    const rank = h("use", { class: "rank", href: `#rank-${label}`, x: whole ? 10 : 8, y: whole ? 11 : 7 });
    view = h(
      "svg",
      { key, class: `face suit-${card[1]}`, viewBox: whole ? "0 0 100 140" : "0 0 40 74", "aria-hidden": "true" },
      rank,
      whole ? [pip(card[1], 7, 51, 30), ...picture(card)] : pip(card[1], 8, 46, 24),
    );
    faces.set(key, view);
  }
  return view;
}

const BACK = h("svg", { class: "face", viewBox: "0 0 100 140", "aria-hidden": "true" }, h("use", { href: "#back" }));

/** @param {number} count */
export function backs(count) {
  return Array.from({ length: count }, (_, i) => h("span", { class: "card back", vars: { i } }, BACK));
}

/** Small cards to be read, not played.
 * @param {Card[]} cards @param {(card: Card) => boolean} [lies] whether this is where a card of this deal lies */
export function tiles(cards, lies = () => false) {
  return cards.map((card) =>
    h(
      "span",
      { key: card, class: "card tile", role: "img", "aria-label": cardName(card), "data-card": lies(card) && card },
      face(card, "tile"),
    ),
  );
}

/** @param {string} suit */
export function suitSign(suit) {
  return h(
    "span",
    { class: `sign suit-${suit}` },
    h("svg", { "aria-hidden": "true" }, h("use", { href: `#suit-${suit}` })),
    h("span", { class: "unseen" }, SIGNS[SUITS.indexOf(suit)]),
  );
}

/** Text with its suit signs drawn like the deck's, which a phone would turn into emoji.
 * @param {string} text @returns {Child[]} */
export function suited(text) {
  return text.split(/([♠♣♦♥])[\ufe0e\ufe0f]?/).map((part, i) => (i % 2 ? suitSign(SUITS[SIGNS.indexOf(part)]) : part));
}
