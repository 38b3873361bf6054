// What lies on the cloth. Hands and controls follow the newest scene at once, but cards come down one at a time, and
// a finished trick stays to be seen. Whatever the viewer does brings the cloth up to date.

/** @import {Card, Scene, Trick} from "./protocol.js" */
import { pauses, redraw, sentMove, state } from "./state.js";

const BETWEEN_CARDS = 0.3;
const TRICK_STAYS = 1.2;
const TRICK_STAYS_WHEN_BEHIND = 0.6;
const SWEEP = 0.25;
const LONGEST_BACKLOG = 3;

export const playback = {
  /** @type {Trick[]} finished tricks that are yet to be swept; the first is on the cloth */
  backlog: [],
  /** how many cards of the trick on the cloth have come down */
  laid: 0,
  sweeping: false,
  /** @type {Trick | null} */
  swept: null,
  /** @type {Scene | null} the last scene of a deal that is over, while its last tricks are shown */
  finale: null,
};
let timer = 0;
let laidAt = -Infinity;

/** The trick being played, with the viewer's card in it as soon as he has let go of it. @returns {Trick | null} */
function openTrick() {
  const deal = state.scene?.deal;
  const move = sentMove();
  if (!deal || !move?.startsWith("play ")) return deal?.trick ?? null;
  const trick = deal.trick ?? { talon: null, plays: [], winner: null };
  return { ...trick, plays: [...trick.plays, [deal.turn, move.slice("play ".length)]] };
}

/** @returns {Trick | null} */
export function trickOnCloth() {
  const trick = playback.backlog[0] ?? openTrick();
  if (!trick || playback.laid >= trick.plays.length) return trick;
  return { ...trick, plays: trick.plays.slice(0, playback.laid), winner: null };
}

/** Cards that were played but have not come down, and so are still drawn in their hands. @returns {Card[]} */
export function cardsToCome() {
  if (playback.finale) return [];
  const plays = [...playback.backlog, openTrick()].flatMap((trick) => trick?.plays ?? []);
  return plays.slice(playback.laid).map(([, card]) => card);
}

export function catchUp() {
  clearTimeout(timer);
  timer = 0;
  Object.assign(playback, { backlog: [], laid: openTrick()?.plays.length ?? 0, sweeping: false, finale: null });
}

/** @param {number} wait @param {() => void} step */
function after(wait, step) {
  timer = setTimeout(() => {
    timer = 0;
    step();
    advance();
    redraw();
  }, wait);
}

function advance() {
  if (timer) return;
  const due = (playback.backlog[0] ?? openTrick())?.plays.length ?? 0;
  playback.laid = Math.min(playback.laid, due);
  if (playback.laid < due) {
    const wait = laidAt + pauses(BETWEEN_CARDS) - performance.now();
    if (wait > 0) return after(wait, () => {});
    playback.laid += 1;
    laidAt = performance.now();
    advance();
  } else if (playback.sweeping) {
    after(pauses(SWEEP), () => {
      Object.assign(playback, { swept: playback.backlog.shift(), laid: 0, sweeping: false });
      if (!playback.backlog.length) playback.finale = null;
    });
  } else if (playback.backlog.length) {
    const behind = playback.backlog.length > (playback.finale ? 2 : 1);
    after(pauses(behind ? TRICK_STAYS_WHEN_BEHIND : TRICK_STAYS), () => (playback.sweeping = true));
  }
}

/** The tricks finished between two scenes, or null if the one does not lead to the other.
 * @param {Scene} before @param {Scene} scene @returns {Trick[] | null} */
function finishedBetween({ deal: was }, { deal, result }) {
  if (!was) return null;
  if (deal?.number === was.number) {
    if (deal.tricksDone === was.tricksDone) return [];
    return deal.tricksDone === was.tricksDone + 1 && deal.lastTrick ? [deal.lastTrick] : null;
  }
  if (result?.number !== was.number) return null;
  const seen = result.tricks.findIndex((trick) => trick.plays[0]?.[1] === was.lastTrick?.plays[0]?.[1]);
  return result.tricks.slice(seen + 1);
}

/** @param {Scene | null} before @param {Scene} scene the one that is now in the state */
export function follow(before, scene) {
  const finished = before && pauses(1) && !document.hidden ? finishedBetween(before, scene) : null;
  if (!before || !finished || playback.backlog.length + finished.length > LONGEST_BACKLOG) return catchUp();
  if (!playback.backlog.length) playback.swept = before.deal?.lastTrick ?? null;
  playback.backlog.push(...finished);
  if (scene.deal?.number !== before.deal?.number && playback.backlog.length) playback.finale = before;
  advance();
}
