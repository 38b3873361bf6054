// The server's blocks of text and controls, as panels, notices, the lobby and the settlement show them.

/** @import {Block, Control} from "./protocol.js" */
import { pressControl } from "./actions.js";
import { cardName, face, suited } from "./deck.js";
import { classes, h, icon } from "./dom.js";
import { command } from "./session.js";
import { isPending, redraw, word } from "./state.js";
import { termed } from "./terms.js";

/** Without the token that a `do` begins with, which may change while the control means the same.
 * @param {Control} control */
function meaning(control) {
  return control.open ?? control.table ?? control.href ?? control.do?.split(":").at(-1);
}

/** @param {Control} control @param {Record<string, unknown>} [flags] */
export function cardButton(control, flags = {}) {
  const card = control.card ?? "";
  const busy = control.do !== undefined && isPending(control.do);
  return h(
    "button",
    {
      key: card,
      class: classes(`card tile ${control.style ?? ""}`, { ...flags, marked: flags.marked || busy }),
      "aria-label": [cardName(card), control.note].filter(Boolean).join(", "),
      disabled: !meaning(control),
      on: { click: (event) => pressControl(event, control) },
    },
    face(card, "tile"),
    control.note && h("small", {}, control.note),
  );
}

/** @param {Control} control */
export function controlButton(control) {
  if (control.card) return cardButton(control);
  const busy = control.do !== undefined && isPending(control.do);
  const leads = control.open ?? control.table ?? control.href;
  return h(
    "button",
    {
      class: classes(`control ${control.style ?? ""}`, { busy, leads }),
      action: `${control.label} ${meaning(control)}`,
      disabled: !meaning(control),
      "data-move": !busy && control.move,
      "aria-pressed": control.chosen !== undefined && String(control.chosen),
      on: { click: (event) => pressControl(event, control) },
    },
    h("span", {}, suited(control.label.replace(" ›", "\u00a0›"))),
    control.note && h("small", {}, suited(control.note)),
  );
}

/** @param {Record<string, unknown> & {"aria-label": string}} input its attributes
 * @param {(text: string) => void} send
 * @param {string} [purpose] what was typed for another is cleared away */
export function textField(input, send, purpose = "") {
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const text = String(new FormData(form).get("text")).trim();
    if (text) send(text);
    redraw();
  }
  return h(
    "form",
    { key: `${input["aria-label"]} ${input.value} ${purpose}`, class: "field", on: { submit } },
    h("input", { name: "text", autocomplete: "off", enterkeyhint: "send", maxlength: 1000, ...input }),
    h("button", { class: "icon-button", "aria-label": word("send") }, icon("send")),
  );
}

/** @param {NonNullable<Block["places"]>} places */
function placeList(places) {
  return h(
    "ol",
    { class: "places" },
    places.map(({ name, figure, note, first }) =>
      h(
        "li",
        { class: classes("place", { first }) },
        h("span", { class: "initial", "aria-hidden": "true" }, name.match(/[\p{L}\p{N}]/u)?.[0] ?? "·"),
        h("span", { class: "who" }, h("bdi", {}, name), note && h("small", {}, note)),
        h("b", {}, figure),
      ),
    ),
  );
}

/** @param {Block} block */
export function blockView({ title, lines, places, field, controls, layout }) {
  return h(
    "div",
    { class: "block" },
    title && h("h3", {}, suited(title)),
    places && placeList(places),
    lines?.map((line) => h("p", {}, termed(line))),
    controls?.length ? h("div", { class: `controls as-${layout ?? "row"}` }, controls.map(controlButton)) : null,
    field && h("small", { "aria-hidden": "true" }, field.label),
    field &&
      textField(
        { "aria-label": field.label, value: field.value, inputmode: field.numeric && "decimal" },
        (text) => command(field.do + text),
        field.do,
      ),
  );
}
