// The buttons for every move but a card: the ladder, the whist calls and the discard.

/** @import {Deal} from "./protocol.js" */
/** @import {Child} from "./dom.js" */
import { pressMove } from "./actions.js";
import { suitSign, suited } from "./deck.js";
import { classes, h } from "./dom.js";
import { SUITS, discardMove, offeredMoves, sentMove, state, word } from "./state.js";

/** @typedef {Deal["moves"][number]} Offer */

const RUNG = /^(?:dark )?(?:bid|declare) (.*)/;

/** @param {number} level @param {string} [suffix] */
function level(level, suffix = "") {
  return [...SUITS, "nt"].map((suit) => `${level}${suit}${suffix}`);
}

/** @param {boolean} noTalon */
function ladderRows(noTalon) {
  const extra = noTalon ? [["misere notalon"], level(9, " notalon")] : [];
  return [level(6), level(7), level(8), ["misere"], level(9), ...extra, level(10)];
}

/** @param {string} rung @returns {Child[]} */
function rungLabel(rung) {
  const [, tricks, suit, noTalon] = rung.match(/^(\d*)(\w+)( notalon)?/) ?? [];
  const name = tricks ? [tricks, suit === "nt" ? h("small", {}, word("noTrump")) : suitSign(suit)] : [word("misere")];
  return [...name, noTalon && h("small", { class: "aside-word" }, word(tricks ? "noTalonShort" : "noTalon"))];
}

/** @param {Deal} deal @param {Offer} offer @param {string} kind @param {Child[]} [content] */
function moveButton(deal, { move, label }, kind, content) {
  const twice = move.startsWith("declare ");
  return h(
    "button",
    {
      key: move,
      class: classes(kind, { dark: move.startsWith("dark "), raised: state.raised === move }),
      action: `${deal.token}:${move}`,
      "data-move": move,
      "aria-label": content && label,
      on: { click: (event) => pressMove(event, move, twice) },
    },
    content ?? h("span", {}, suited(label.replace("🙈", ""))),
    move.startsWith("dark ") && !/\d|notalon/.test(move) && h("small", { class: "aside-word" }, word("dark")),
  );
}

/** @param {Deal} deal @param {Offer[]} offers */
function ladder(deal, offers) {
  /** @type {Map<string, Offer>} */
  const byRung = new Map();
  for (const offer of offers) {
    const rung = offer.move.match(RUNG)?.[1];
    if (rung && (!byRung.has(rung) || offer.move.startsWith("dark "))) byRung.set(rung, offer);
  }
  const rows = ladderRows([...byRung.keys()].some((rung) => rung.endsWith("notalon")));
  const rungs = rows.flatMap((row) =>
    row.map((rung) => {
      const offer = byRung.get(rung);
      const kind = classes("rung", { wide: row.length === 1, standing: rung === deal.contract });
      if (offer) return moveButton(deal, offer, kind, rungLabel(rung));
      return h("button", { key: rung, class: kind, disabled: true, "aria-hidden": "true" }, rungLabel(rung));
    }),
  );
  // Pass keeps the corner under the thumb, whatever else is offered.
  const beside = offers.filter(({ move }) => !RUNG.test(move));
  const passes = beside.filter(({ move }) => move.endsWith("pass"));
  return h(
    "div",
    { class: "calls ladder", role: "group", "aria-label": word("calls"), vars: { rows: rows.length } },
    h("div", { class: "rungs" }, rungs),
    beside.length > 0 &&
      h(
        "div",
        { class: "beside" },
        beside.filter((offer) => !passes.includes(offer)).map((offer) => moveButton(deal, offer, "choice")),
        passes.map((offer) => moveButton(deal, offer, "choice pass")),
      ),
  );
}

/** @param {Deal} deal */
function discardButton(deal) {
  if (state.marked.length === 2)
    return moveButton(deal, { move: discardMove(), label: word("toDiscard") }, "choice go");
  return h("button", { class: "choice", disabled: true }, word("markTwo"));
}

/** @param {Deal} deal */
export function calls(deal) {
  const offers = offeredMoves().filter(({ move }) => !move.startsWith("play "));
  const discarding = deal.discarding && !sentMove();
  if (!offers.length && !discarding) return null;
  // The dealer of four is asked in the auction only whether he shares a misère.
  const bidding = deal.phase === "auction" && deal.turn !== deal.sittingOut;
  if (bidding || deal.phase === "declare") return ladder(deal, offers);
  return h(
    "div",
    { class: "calls row", role: "group", "aria-label": word("calls") },
    discarding && discardButton(deal),
    offers.map((offer) => moveButton(deal, offer, classes("choice", { pass: offer.move === "pass" }))),
  );
}
