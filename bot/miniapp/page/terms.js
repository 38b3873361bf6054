// The game's terms in a text, each a tap away from its meaning.

/** @import {Child} from "./dom.js" */
import { suited } from "./deck.js";
import { h } from "./dom.js";
import { redraw, state, word } from "./state.js";

/** @type {WeakMap<object, RegExp>} by the list of forms */
const patterns = new WeakMap();

/** The first group is what precedes a term, since older iPhones cannot look behind. */
function pattern() {
  const forms = state.settings.termForms;
  let found = patterns.get(forms);
  if (!found) {
    const groups = forms.map(([form]) => `(${form.replace("*", "\\p{L}*")})`).join("|");
    patterns.set(forms, (found = new RegExp(`(^|[^\\p{L}/])(?:${groups})(?!\\p{L})`, "giu")));
  }
  return found;
}

/** @param {string} key */
function explain(key) {
  const { title, meaning } = state.settings.terms[key];
  state.question = { title, text: meaning, label: word("close"), danger: false };
  redraw();
}

/** As `suited`, for text that is not itself inside a button. @param {string} text @returns {Child[]} */
export function termed(text) {
  const forms = state.settings.termForms;
  if (!forms.length) return suited(text);
  /** @type {Child[]} */
  const parts = [];
  const marked = new Set();
  let done = 0;
  for (const found of text.matchAll(pattern())) {
    const [, before, ...groups] = found;
    const at = groups.findIndex(Boolean);
    const key = forms[at][1];
    if (marked.has(key)) continue;
    marked.add(key);
    parts.push(...suited(text.slice(done, found.index) + before));
    parts.push(h("button", { class: "term", on: { click: () => explain(key) } }, groups[at]));
    done = found.index + found[0].length;
  }
  return [...parts, ...suited(text.slice(done))];
}
