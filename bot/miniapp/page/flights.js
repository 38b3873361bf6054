// Makes a card that goes from a hand to the trick, or back, fly there.

/** @import {Trick} from "./protocol.js" */
import { pauses } from "./state.js";

const FLIGHT_MS = 220;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {string[]} */
let onCloth = [];

/** @param {string} selector */
function boxOf(selector) {
  return document.querySelector(selector)?.getBoundingClientRect();
}

/** Call it before a redraw, and what it returns after. @param {Trick | null} trick what is about to be drawn */
export function prepareFlights(trick) {
  const plays = trick?.plays ?? [];
  const before = onCloth;
  onCloth = plays.map(([, card]) => card);
  if (stillness.matches || !pauses(1)) return () => {};
  const held = (/** @type {string} */ card) => `.held[data-card="${card}"]`;
  const played = (/** @type {string} */ card) => `[data-played="${card}"]`;
  const flights = [
    ...plays
      .filter(([, card]) => !before.includes(card))
      .map(([seat, card]) => ({ to: played(card), from: boxOf(held(card)) ?? boxOf(`[data-seat="${seat}"]`) })),
    ...before.filter((card) => !onCloth.includes(card)).map((card) => ({ to: held(card), from: boxOf(played(card)) })),
  ];
  return () => {
    for (const { from, to } of flights) {
      const card = document.querySelector(to);
      if (!card || !from) continue;
      const box = card.getBoundingClientRect();
      const x = from.x + from.width / 2 - box.x - box.width / 2;
      const y = from.y + from.height / 2 - box.y - box.height / 2;
      card.animate(
        { translate: [`${x}px ${y}px`, "0 0"], scale: [String(from.height / box.height), "1"] },
        { duration: FLIGHT_MS, easing: "cubic-bezier(.2, .7, .3, 1)" },
      );
    }
  };
}
