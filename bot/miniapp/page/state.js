// All that the page knows. Whoever changes it calls `redraw`.

/** @import {Card, Panel, Scene, Welcome} from "./protocol.js" */

export const state = {
  /** @type {Welcome} */
  settings: {
    type: "welcome",
    language: "en",
    words: {},
    ranks: [],
    fourColours: false,
    oneTap: false,
    pause: 0,
    reactions: [],
    terms: {},
    termForms: [],
  },
  /** @type {Scene | null} */
  scene: null,
  /** @type {Panel | null} */
  home: null,
  online: false,
  fatal: "",
  /** @type {Map<string, string>} the `do` of each command that is not answered yet, by its id */
  pending: new Map(),
  /** @type {string | null} the move that one more tap will make */
  raised: null,
  /** @type {Card[]} for the discard */
  marked: [],
  /** @type {{name: string, panel: Panel | null} | null} the panel asked for, and the server's once it has come */
  overlay: null,
  /** @type {{title?: string, text: string, label: string, danger: boolean, confirm?(): void} | null} */
  question: null,
  toast: "",
  /** @type {Map<number, string>} what each seat has just said */
  bubbles: new Map(),
  unreadTalk: false,
  /** the number of the last deal whose result was put away */
  resultRead: 0,
};

let painter = () => {};

/** @param {() => void} paint */
export function onRedraw(paint) {
  painter = paint;
}

export function redraw() {
  painter();
}

/** @param {string} name */
export function word(name) {
  return state.settings.words[name] ?? "";
}

/** That many of the table's pauses, in milliseconds. @param {number} count */
export function pauses(count) {
  return count * state.settings.pause * 1000;
}

/** @param {string} command */
export function isPending(command) {
  return [...state.pending.values()].includes(command);
}

/** The move of this turn that was sent, and that the scene does not show yet. */
export function sentMove() {
  const deal = state.scene?.deal;
  if (!deal) return null;
  const moves = deal.moves.map(({ move }) => move);
  if (deal.discarding) moves.push(discardMove());
  return moves.find((move) => isPending(`${deal.token}:${move}`)) ?? null;
}

/** The moves that the viewer may make now. */
export function offeredMoves() {
  return sentMove() ? [] : (state.scene?.deal?.moves ?? []);
}

export const SUITS = ["s", "c", "d", "h"];
export const RANKS = "789TJQKA";

/** In the server's order of the cards. */
export function discardMove() {
  const place = (/** @type {Card} */ card) => SUITS.indexOf(card[1]) * RANKS.length + RANKS.indexOf(card[0]);
  return ["discard", ...[...state.marked].sort((a, b) => place(a) - place(b))].join(" ");
}
