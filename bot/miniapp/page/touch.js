// Shows a button as pressed from the moment that a finger lands on it. On a touch screen `:active` comes too late.

export function showTouches() {
  /** @type {Element | null} */
  let pressed = null;

  /** @param {Element | null} button */
  function press(button) {
    pressed?.removeAttribute("data-pressed");
    pressed = button;
    pressed?.setAttribute("data-pressed", "");
  }

  document.addEventListener("pointerdown", ({ target }) =>
    press(target instanceof Element ? target.closest("button:enabled") : null),
  );
  for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => press(null));
}
