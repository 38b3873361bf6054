// Keeps the focus where the keyboard needs it: in an open dialog, and otherwise on a move.

import { goBack } from "./actions.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let inUse = false;
/** @type {HTMLElement | null} */
let opener = null;

function topDialog() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[aria-modal]")]).at(-1);
}

function moves() {
  const all = /** @type {HTMLElement[]} */ ([...(topDialog() ?? document).querySelectorAll("[data-move]")]);
  const shortcuts = all.filter((button) => button.matches(".control"));
  return [...all.filter((button) => !shortcuts.includes(button)), ...shortcuts];
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") return goBack();
  if (event.target instanceof HTMLInputElement) return;
  inUse = true;
  // A key held down would go on to make the next move too.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  const buttons = moves();
  if (!(event.key in STEPS) || !buttons.length) return;
  event.preventDefault();
  const at = buttons.findIndex((button) => button === document.activeElement);
  const ladder = document.activeElement?.matches(".rung") && /Up|Down/.test(event.key);
  const next = ladder ? rungBeyond(buttons, buttons[at], STEPS[event.key]) : null;
  (next ?? buttons.at(at < 0 ? 0 : (at + STEPS[event.key]) % buttons.length))?.focus();
}

/** The nearest rung straight above or below. @param {HTMLElement[]} buttons @param {HTMLElement} from @param {number} step */
function rungBeyond(buttons, from, step) {
  const inLine = buttons.filter(
    (to) => to.offsetLeft <= from.offsetLeft && from.offsetLeft < to.offsetLeft + to.offsetWidth,
  );
  return inLine[inLine.indexOf(from) + step];
}

export function listenToKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", () => (inUse = false));
}

/** Call it before a redraw, and what it returns after. @param {boolean} mayTake whether a move may take the focus */
export function keepFocus(mayTake) {
  const before = document.activeElement;
  return () => {
    const dialog = topDialog();
    if (dialog) {
      if (before instanceof HTMLElement) opener ??= before;
      if (!dialog.contains(document.activeElement)) dialog.focus({ preventScroll: true });
    } else if (opener) {
      opener.focus({ preventScroll: true });
      opener = null;
    } else if (inUse && mayTake && document.activeElement?.matches("body, .held:not([data-move])")) {
      moves()
        .find((button) => !button.matches(".control"))
        ?.focus({ preventScroll: true });
    }
  };
}
