// The paper sheet. Each player has the side nearest to him: his whists along the edge, then his pool, then his
// mountain. All lengths are hundredths of the sheet's side.

/** @import {Figure, Sheet} from "./protocol.js" */
import { show } from "./actions.js";
import { classes, h } from "./dom.js";
import { word } from "./state.js";

/** @typedef {"bottom" | "left" | "top" | "right"} Side */
/** @typedef {{from: number, to: number, depth: number, thickness: number}} Strip along its side, and in from it */

/** @type {Record<number, Side[]>} */
const SIDES = { 2: ["bottom", "top"], 3: ["bottom", "left", "right"], 4: ["bottom", "left", "top", "right"] };
const [POOL, MOUNTAIN] = [15, 27];
/** @type {Record<number, string>} */
const LINES = {
  2: "M0 50H100M0 15H100M0 27H100M0 73H100M0 85H100",
  3: "M0 100 50 50 100 100M50 50V0M15 0V85H85V0M27 0V73H73V0M50 85V100M0 43H15M85 43H100",
  4:
    "M0 0 100 100M100 0 0 100M15 15H85V85H15zM27 27H73V73H27z" +
    "M37 0V15M63 0V15M37 85V100M63 85V100M0 37H15M0 63H15M85 37H100M85 63H100",
};
const [DIGIT, SPACE, LINE] = [2.7, 2.4, 7.4];

/** @param {Side} side */
function isUpright(side) {
  return side === "left" || side === "right";
}

/** Where a side's columns lie; the whists in the order of the opponents, clockwise.
 * @param {Side} side @param {number} players */
function strips(side, players) {
  /** @type {(from: number, to: number, depth: number, thickness: number) => Strip} */
  const strip = (from, to, depth, thickness) => ({ from, to, depth, thickness });
  const tall = players === 3 && isUpright(side);
  const edges = tall ? [1, 43, 88] : ({ 2: [2, 98], 3: [11, 50, 89], 4: [11, 37, 63, 89] }[players] ?? []);
  const whists = edges.slice(1).map((to, i) => strip(edges[i], to, 0, POOL));
  if (side === "top" || side === "right") whists.reverse();
  if (players === 2) return { whists, pool: strip(2, 98, POOL, 12), mountain: strip(2, 98, MOUNTAIN, 14) };
  return {
    whists,
    pool: strip(tall ? 1 : 24, 76, POOL, MOUNTAIN - POOL),
    mountain: tall ? strip(1, 60, MOUNTAIN, 20) : strip(35, 65, MOUNTAIN, 13),
  };
}

/** The latest figures that fit. @param {Figure[]} figures @param {number} room @param {boolean} upright */
function latest(figures, room, upright) {
  let used = 0;
  const fitting = [...figures].reverse().filter(({ text }, i) => {
    used += upright ? LINE : text.length * DIGIT + SPACE;
    return i === 0 || used <= room;
  });
  return fitting.reverse();
}

/** @param {Side} side @param {Strip} strip @param {string} kind @param {string} label @param {Figure[]} figures
 * @param {string} why */
function column(side, { from, to, depth, thickness }, kind, label, figures, why) {
  const upright = isUpright(side);
  const across = side === "left" || side === "top" ? depth : 100 - depth - thickness;
  const vars = upright
    ? { x: across, y: from, w: thickness, h: to - from }
    : { x: from, y: across, w: to - from, h: thickness };
  return h(
    "div",
    { class: classes(`column ${kind}`, { upright }), vars, role: "group", "aria-label": label },
    h("small", { "aria-hidden": "true" }, label),
    h(
      "div",
      {},
      latest(figures, to - from - (upright ? 5 : 1), upright).map(({ text, deal, fresh }) =>
        h("button", { class: classes("figure", { fresh }), on: { click: () => show(why + deal) } }, text),
      ),
    ),
  );
}

/** @param {Sheet} sheet */
export function sheetView({ sectors, me, target, why }) {
  const players = sectors.length;
  const sides = SIDES[players].map((side, i) => {
    const seat = ((me ?? 0) + i) % players;
    const { name, balance, pool, mountain, whists } = sectors[seat];
    const places = strips(side, players);
    return h(
      "div",
      { role: "group", "aria-label": name },
      h("p", { class: `owner at-${side}` }, h("bdi", {}, name), h("b", {}, balance)),
      column(side, places.mountain, "mountain", word("mountain"), mountain, why),
      column(side, places.pool, "pool", word("pool"), pool, why),
      places.whists.map((strip, steps) => {
        const other = (seat + steps + 1) % players;
        return column(side, strip, "whists", `→ ${sectors[other].name}`, whists[other] ?? [], why);
      }),
    );
  });
  return h(
    "div",
    { class: "paper" },
    h(
      "div",
      { class: "sheet" },
      h("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, h("path", { d: `M0 0H100V100H0z${LINES[players]}` })),
      h("b", { class: "target" }, String(target)),
      sides,
    ),
  );
}
