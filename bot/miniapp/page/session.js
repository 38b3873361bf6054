// Takes the server's replies into the state, and sends it what the viewer asks for.

/** @import {Reply, Request, Scene} from "./protocol.js" */
import { Connection } from "./connection.js";
import { catchUp, follow } from "./playback.js";
import { redraw, state } from "./state.js";
import { haptic, initData, remembered, requestWriteAccess } from "./telegram.js";

const TOAST_MS = 3_500;
const BUBBLE_MS = 6_000;
/** Panels that the page fills by itself. */
const OWN_PANELS = ["talk", "deal", "notices"];
// A new launch has new initData, and must not open on the table of the one before.
const TABLE_KEY = `table ${location.search} ${initData}`;

let table = remembered(TABLE_KEY) ?? new URLSearchParams(location.search).get("table");
let visible = !document.hidden;
let toastTimer = 0;
/** @type {Map<number, number>} */
const bubbleTimers = new Map();

const connection = new Connection({
  greeting() {
    /** @type {Request[]} */
    const requests = [{ type: "hello", initData, table }];
    if (!visible) requests.push({ type: "visible", visible });
    if (serverPanel()) requests.push({ type: "open", panel: serverPanel() });
    return requests;
  },
  receive(reply) {
    if (reply.type === "pong") return;
    take(reply);
    redraw();
  },
  lost() {
    state.online = false;
    redraw();
  },
});

function serverPanel() {
  return state.overlay && !OWN_PANELS.includes(state.overlay.name) ? state.overlay.name : null;
}

/** @param {Reply} reply */
function take(reply) {
  if (reply.type === "welcome") state.settings = reply;
  else if (reply.type === "scene") takeScene(reply);
  else if (reply.type === "home") Object.assign(state, { home: reply.panel, scene: null, online: true });
  else if (reply.type === "fatal") state.fatal = reply.text;
  else if (reply.type === "panel" && serverPanel()) {
    if (!reply.panel) state.overlay = null;
    else if (reply.unasked || reply.panel.name === serverPanel())
      state.overlay = { name: reply.panel.name, panel: reply.panel };
  } else if (reply.type === "done") {
    state.pending.delete(reply.id);
    if (reply.refusal) {
      catchUp();
      refuse(reply.refusal);
    }
  }
}

/** @param {Scene} scene */
function takeScene(scene) {
  const before = state.scene?.table === scene.table ? state.scene : null;
  Object.assign(state, { scene, home: null, online: true });
  table = remembered(TABLE_KEY, scene.table);
  if (!before) Object.assign(state, { bubbles: new Map(), unreadTalk: false, resultRead: 0, question: null });
  if (!before || before.deal?.token !== scene.deal?.token) state.raised = null;
  if (!before || !scene.deal?.discarding) state.marked = [];
  if (scene.result && scene.deal && scene.deal.phase !== "auction") state.resultRead = scene.result.number;
  if (scene.awaited && before && !before.awaited) haptic("turn");
  if (scene.me !== null && scene.stage !== "finished" && scene.stage !== "cancelled") requestWriteAccess();
  if (state.overlay?.name === "notices" && !scene.notices.length) state.overlay = null;
  if (before) showTalk(before, scene);
  follow(before, scene);
}

/** @param {Scene} before @param {Scene} scene */
function showTalk(before, scene) {
  const heard = new Set(before.talk?.map((line) => JSON.stringify(line)));
  for (const { seat, text } of scene.talk?.filter((line) => !heard.has(JSON.stringify(line))) ?? []) {
    state.bubbles.set(seat, text);
    state.unreadTalk ||= seat !== scene.me && state.overlay?.name !== "talk";
    clearTimeout(bubbleTimers.get(seat));
    const timer = setTimeout(() => {
      state.bubbles.delete(seat);
      redraw();
    }, BUBBLE_MS);
    bubbleTimers.set(seat, timer);
  }
}

/** @param {string} reason */
export function refuse(reason) {
  haptic("refusal");
  state.toast = reason;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    state.toast = "";
    redraw();
  }, TOAST_MS);
}

function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** @param {string} what a control's `do` */
export function command(what) {
  const id = newId();
  state.pending.set(id, what);
  state.toast = "";
  connection.send({ type: "do", id, table: state.scene?.table ?? null, do: what });
}

/** @param {string} text */
export function say(text) {
  if (state.scene) connection.send({ type: "say", id: newId(), table: state.scene.table, text });
}

/** @param {string | null} name */
export function openPanel(name) {
  const before = serverPanel();
  // The panel in sight stays until the next has come, so that the sheet does not jump.
  state.overlay =
    name === null ? null : { name, panel: OWN_PANELS.includes(name) ? null : (state.overlay?.panel ?? null) };
  if (name === "talk") state.unreadTalk = false;
  if (before || serverPanel()) connection.send({ type: "open", panel: serverPanel() });
}

/** @param {string} id */
export function goToTable(id) {
  table = id;
  openPanel(null);
  connection.send({ type: "table", table: id });
}

/** @param {boolean} now */
export function setVisible(now) {
  visible = now;
  connection.send({ type: "visible", visible });
  if (visible) connection.check();
}

export function connect() {
  connection.check();
}
