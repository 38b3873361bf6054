// What a press does. The keyboard makes a move at once; a finger may slip, so it is guarded and asked twice.

/** @import {Card, Control} from "./protocol.js" */
import { actionAge } from "./dom.js";
import { catchUp } from "./playback.js";
import { command, goToTable, openPanel, refuse } from "./session.js";
import { isPending, offeredMoves, pauses, redraw, state } from "./state.js";
import { haptic, openLink } from "./telegram.js";

const GUARD = 0.4;

/** @param {MouseEvent} event */
function byKeyboard(event) {
  return event.type === "click" && event.detail === 0;
}

/** Whether the control changed so lately that the tap was meant for what was there before. @param {MouseEvent} event */
export function tooSoon(event) {
  return !byKeyboard(event) && actionAge(/** @type {Node} */ (event.currentTarget)) < pauses(GUARD);
}

/** @param {string} move */
export function makeMove(move) {
  if (!state.scene?.deal) return;
  command(`${state.scene.deal.token}:${move}`);
  haptic("move");
  state.raised = null;
  state.resultRead = state.scene.result?.number ?? 0;
  catchUp();
  redraw();
}

/** @param {MouseEvent} event @param {string} move @param {boolean} [twice] whether the first tap only raises it */
export function pressMove(event, move, twice = false) {
  if (tooSoon(event)) return;
  if (byKeyboard(event)) return makeMove(move);
  const offer = offeredMoves().find((offered) => offered.move === move);
  if (offer?.ask) {
    const token = state.scene?.deal?.token;
    const confirm = () => state.scene?.deal?.token === token && makeMove(move);
    state.question = { text: offer.ask, label: offer.label, danger: false, confirm };
  } else if (twice && state.raised !== move) {
    state.raised = move;
    haptic("select");
    catchUp();
  } else return makeMove(move);
  redraw();
}

/** A third card takes the place of the first. @param {Card} card */
export function mark(card) {
  const others = state.marked.filter((marked) => marked !== card);
  state.marked = others.length < state.marked.length ? others : [...others, card].slice(-2);
  haptic("select");
  redraw();
}

export function explainCard() {
  const reason = state.scene?.deal?.whyNot || state.scene?.prompt;
  if (reason) refuse(reason);
  state.raised = null;
  redraw();
}

/** @param {MouseEvent} event @param {Control} control */
export function pressControl(event, control) {
  if (control.open) return show(control.open);
  if (tooSoon(event) || (control.do && isPending(control.do))) return;
  const confirm = () => {
    if (control.href) openLink(control.href);
    if (control.table) goToTable(control.table);
    if (control.do) command(control.do);
    if (control.do && !control.stay) openPanel(null);
    haptic("select");
  };
  if (control.ask && !(control.move && byKeyboard(event))) {
    const label = control.yes ?? control.label;
    state.question = { text: control.ask, label, danger: control.style === "danger", confirm };
  } else confirm();
  redraw();
}

/** @param {string | null} panel */
export function show(panel) {
  openPanel(panel);
  redraw();
}

/** @param {boolean} yes */
export function answer(yes) {
  const { question } = state;
  state.question = null;
  if (yes) question?.confirm?.();
  redraw();
}

export function goBack() {
  state.raised = null;
  if (state.question) answer(false);
  else show(state.overlay?.panel?.back ?? null);
}
