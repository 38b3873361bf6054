// The hands: the near one fanned along the bottom, the others a row a suit, or face down.

/** @import {Card, Deal, Scene, Seat} from "./protocol.js" */
import { explainCard, makeMove, mark, pressMove } from "./actions.js";
import { backs, cardName, face, suitSign } from "./deck.js";
import { classes, h } from "./dom.js";
import { drag } from "./drag.js";
import { cardsToCome } from "./playback.js";
import { RANKS, SUITS, offeredMoves, sentMove, state, word } from "./state.js";

const ALTERNATING = ["s", "d", "c", "h"];
/** The narrowest strip of a card that a finger can still pick out. */
const LEAST_STRIP_PX = 27;
const CARD_PX = 64;

/** From the highest. @param {Card[]} cards @param {string} suit */
export function ofSuit(cards, suit) {
  return cards.filter((card) => card[1] === suit).sort((a, b) => RANKS.indexOf(b[0]) - RANKS.indexOf(a[0]));
}

/** The suits that are held, red and black in turn even when one is missing. @param {Card[]} cards */
function alternating(cards) {
  const held = ALTERNATING.filter((suit) => cards.some((card) => card[1] === suit));
  const red = held.filter((suit) => "dh".includes(suit));
  const black = held.filter((suit) => !red.includes(suit));
  const [more, fewer] = red.length > black.length ? [red, black] : [black, red];
  return more.flatMap((suit, i) => [suit, ...fewer.slice(i, i + 1)]).map((suit) => ofSuit(cards, suit));
}

/** One row, or on a narrow screen two, parted between suits if that leaves them about even. @param {Card[]} cards */
function rowsOf(cards) {
  const suits = alternating(cards);
  const all = suits.flat();
  if (innerWidth > innerHeight || (innerWidth - 12 - CARD_PX) / (all.length - 1) >= LEAST_STRIP_PX) return [all];
  const half = all.length / 2;
  const ends = suits.map((_, i) => suits.slice(0, i + 1).flat().length);
  const nearest = ends.sort((a, b) => Math.abs(a - half) - Math.abs(b - half))[0];
  const cut = Math.abs(nearest - half) <= 1 ? nearest : Math.floor(half);
  return [all.slice(0, cut), all.slice(cut)];
}

/** Every card that has a place in the hand, and those of them that are drawn there. @param {Seat} seat */
function holding(seat) {
  const places = [...new Set([...(seat.dealt ?? []), ...(seat.hand ?? [])])];
  const gone = sentMove()?.match(/^(?:play|discard) (.*)/)?.[1] ?? "";
  const here = [...(seat.hand ?? []), ...cardsToCome()].filter((card) => !gone.includes(card));
  return { places, here };
}

/** The seat whose cards the viewer must now choose from. @param {Deal | null} deal */
export function playingFrom(deal) {
  return deal && offeredMoves().some(({ move }) => move.startsWith("play ")) ? deal.turn : null;
}

/** @param {Scene} scene @param {number} seat @param {Card} card @param {"whole" | "tile"} shape
 * @param {Record<string, number>} [vars] */
function heldCard({ deal, me }, seat, card, shape, vars) {
  const picking = Boolean(deal?.discarding && seat === me && !sentMove());
  const play = `play ${card}`;
  const playable = () => offeredMoves().some(({ move }) => move === play);
  const move = picking ? `pick ${card}` : playable() && play;
  const marked = picking && state.marked.includes(card);
  const flags = {
    tile: shape === "tile",
    legal: move === play,
    barred: !move && playingFrom(deal) === seat,
    raised: marked || (move && state.raised === move),
    bought: picking && deal?.talon.includes(card),
  };
  return h(
    "button",
    {
      key: card,
      class: classes("card held", flags),
      vars,
      action: move ? `${deal?.token}:${move}` : "",
      "data-card": card,
      "data-move": move,
      "aria-label": cardName(card),
      "aria-pressed": picking && String(marked),
      "aria-disabled": !move && "true",
      tabindex: !move && -1,
      on: {
        click(event) {
          if (picking) mark(card);
          else if (move) pressMove(event, move, !state.settings.oneTap);
          else explainCard();
        },
        pointerdown: (event) => move === play && drag(event, () => playable() && makeMove(play)),
      },
    },
    face(card, shape),
  );
}

/** @param {Seat} seat */
function handLabel(seat) {
  return `${seat.name}: ${word(seat.withDiscard ? "withDiscard" : "cards")}`;
}

/** @param {Seat} seat @param {string} kind */
function faceDown(seat, kind) {
  const label = `${handLabel(seat)}, ${seat.count}`;
  return h(
    "div",
    { key: "down", class: kind, role: "img", "aria-label": label, vars: { n: seat.count } },
    backs(seat.count),
  );
}

/** @param {Scene} scene @param {number} index */
export function nearHand(scene, index) {
  const seat = scene.seats[index];
  if (!seat.hand) return faceDown(seat, "hand down");
  const { places, here } = holding(seat);
  const rows = rowsOf(places);
  const from = playingFrom(scene.deal);
  return h(
    "div",
    {
      key: `hand ${scene.deal?.number}`,
      class: classes("hand", { double: rows.length > 1, dimmed: from !== null && from !== index }),
      role: "group",
      "aria-label": handLabel(seat),
    },
    rows.flatMap((cards, row) =>
      cards.map((card, i) => here.includes(card) && heldCard(scene, index, card, "whole", { i, row, n: cards.length })),
    ),
  );
}

/** @param {Scene} scene @param {number} index */
export function farHand(scene, index) {
  const seat = scene.seats[index];
  if (!seat.hand) return faceDown(seat, "fan");
  const { places, here } = holding(seat);
  const rows = SUITS.map((suit) => {
    const cards = ofSuit(places, suit);
    if (!cards.some((card) => here.includes(card))) {
      return h("div", { key: suit, class: "suit-row" }, h("span", { class: "void" }, suitSign(suit), "—"));
    }
    const row = cards.map((card) =>
      here.includes(card) ? heldCard(scene, index, card, "tile") : h("span", { key: card, class: "gap" }),
    );
    return h("div", { key: suit, class: "suit-row" }, row);
  });
  const lit = playingFrom(scene.deal) === index;
  return h("div", { class: classes("open-hand", { lit }), role: "group", "aria-label": handLabel(seat) }, rows);
}
