// The middle of the cloth: the trick, with the talon and the last trick beside it, and the last deal's result.

/** @import {Card, Deal, Result, Scene, Trick} from "./protocol.js" */
/** @import {Places} from "./seats.js" */
/** @import {Child} from "./dom.js" */
import { show } from "./actions.js";
import { backs, cardName, face, suited, tiles } from "./deck.js";
import { classes, h, icon } from "./dom.js";
import { playback, trickOnCloth } from "./playback.js";
import { sideOf } from "./seats.js";
import { redraw, state, word } from "./state.js";
import { termed } from "./terms.js";

/** @param {Trick | null} trick */
export function cardsOf(trick) {
  return trick ? [...(trick.talon ? [trick.talon] : []), ...trick.plays.map(([, card]) => card)] : [];
}

/** @param {Scene} scene @param {Places} places */
function trick({ seats }, places) {
  const { talon, plays, winner } = trickOnCloth() ?? { talon: null, plays: [], winner: null };
  /** @param {Card} card @param {number | null} seat */
  const played = (card, seat) =>
    h(
      "span",
      {
        key: card,
        class: classes(`card from-${sideOf(places, seat)}`, { winning: winner !== null && winner === seat }),
        role: "img",
        "aria-label": `${seat === null ? word("talon") : seats[seat].name}: ${cardName(card)}`,
        "data-played": card,
        "data-card": !playback.finale && card,
      },
      face(card, "whole"),
    );
  return h(
    "div",
    {
      class: classes("trick", { four: talon, [`to-${sideOf(places, winner)}`]: playback.sweeping }),
      role: "log",
      "aria-label": word("trick"),
    },
    talon && played(talon, places.out),
    plays.map(([seat, card]) => played(card, seat)),
  );
}

/** @param {string} label @param {Child[]} cards */
function pile(label, cards) {
  if (!cards.length) return null;
  return h("figure", { key: label, class: "pile" }, h("figcaption", {}, termed(label)), h("div", {}, cards));
}

/** @param {Scene} scene @param {Deal} deal @param {Places} places */
export function middle(scene, deal, places) {
  const last = playback.backlog.length ? playback.swept : deal.lastTrick;
  // A card may be drawn twice, as the talon's are, but lies in one place.
  const placed = new Set([...scene.seats.flatMap((seat) => seat.hand ?? []), ...cardsOf(trickOnCloth())]);
  const lies = (/** @type {Card} */ card) => !playback.finale && !placed.has(card) && Boolean(placed.add(card));
  const talon = (/** @type {Child[]} */ cards) => [...cards, ...backs(deal.talonDown)];
  if (deal.phase !== "play") {
    const whole = deal.talon.map((card) =>
      h(
        "span",
        { key: card, class: "card", role: "img", "aria-label": cardName(card), "data-card": lies(card) && card },
        face(card, "whole"),
      ),
    );
    return h(
      "div",
      { class: "middle" },
      h("div", { class: "aside" }, pile(word("discard"), tiles(deal.discard, lies))),
      playback.finale
        ? trick(scene, places)
        : h("div", { class: "talon", role: "group", "aria-label": word("talon") }, talon(whole)),
    );
  }
  const lastPile = pile(word("lastTrick"), tiles(cardsOf(last), lies));
  const discard = pile(word("discard"), tiles(deal.discard, lies));
  return h(
    "div",
    { class: "middle" },
    h("div", { class: "aside" }, pile(word("talon"), talon(tiles(deal.talon, lies))), discard),
    trick(scene, places),
    h("div", { key: "last", class: "aside last" }, lastPile),
  );
}

/** @param {string} label @param {Card[]} cards of a deal that is over */
export function shownCards(label, cards) {
  return h("span", { class: "shown" }, h("bdi", {}, label), h("span", {}, tiles(cards)));
}

/** @param {Scene} scene @param {Result} result */
export function resultSlip({ seats }, result) {
  const [first = "", ...rest] = [...result.lines, result.ending].filter(Boolean);
  function putAway() {
    state.resultRead = result.number;
    redraw();
  }
  return h(
    "div",
    { key: `result ${result.number}`, class: "slip" },
    h(
      "button",
      { class: "slip-text", on: { click: () => show("deal") } },
      h("span", {}, h("b", {}, suited(`${result.title}. `)), suited(first)),
      rest.map((line) => h("span", {}, suited(line))),
      result.rest.map(([seat, cards]) => shownCards(seats[seat]?.name ?? "", cards)),
    ),
    result.review &&
      h(
        "button",
        { key: "review", class: "icon-button", "aria-label": word("review"), on: { click: () => show(result.review) } },
        "🔍",
      ),
    h("button", { class: "icon-button", "aria-label": word("close"), on: { click: putAway } }, icon("close")),
  );
}
