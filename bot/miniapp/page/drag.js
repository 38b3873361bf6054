// Playing a card by dragging it towards the trick.

const STARTS_AFTER_PX = 10;
const PLAYS_AFTER_PX = 36;

/** @param {PointerEvent} down @param {() => void} play */
export function drag(down, play) {
  if (!down.isPrimary || down.button !== 0) return;
  const card = /** @type {HTMLElement} */ (down.currentTarget);
  const listening = new AbortController();
  const { signal } = listening;
  let dragged = false;

  /** @param {PointerEvent} event */
  function follow(event) {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    dragged ||= Math.hypot(x, y) > STARTS_AFTER_PX;
    if (!dragged) return;
    card.toggleAttribute("data-dragged", true);
    card.style.setProperty("translate", `${x}px ${y}px`);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    listening.abort();
    if (!dragged) return;
    const trick = document.querySelector(".trick")?.getBoundingClientRect();
    if (trick && event.type === "pointerup") {
      const [x, y] = [trick.x + trick.width / 2, trick.y + trick.height / 2];
      const away = (/** @type {PointerEvent} */ at) => Math.hypot(at.clientX - x, at.clientY - y);
      const lifted = card.closest(".hand") ? down.clientY - event.clientY : 0;
      if (Math.max(away(down) - away(event), lifted) > PLAYS_AFTER_PX) play();
    }
    card.toggleAttribute("data-dragged", false);
    card.style.removeProperty("translate");
    // A mouse ends a drag with a click, which is no tap.
    const swallow = (/** @type {Event} */ click) => click.stopPropagation();
    card.addEventListener("click", swallow, { capture: true });
    setTimeout(() => card.removeEventListener("click", swallow, { capture: true }));
  }

  card.setPointerCapture(down.pointerId);
  card.addEventListener("pointermove", follow, { signal });
  card.addEventListener("pointerup", release, { signal });
  card.addEventListener("pointercancel", release, { signal });
}
