// Puts the page together and starts it.

import { goBack } from "./actions.js";
import { patch } from "./dom.js";
import { prepareFlights } from "./flights.js";
import { keepFocus, listenToKeys } from "./keyboard.js";
import { playback, trickOnCloth } from "./playback.js";
import { connect, setVisible } from "./session.js";
import { onRedraw, redraw, state } from "./state.js";
import { page } from "./table.js";
import * as telegram from "./telegram.js";
import { showTouches } from "./touch.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let drawing = false;

onRedraw(() => {
  // Moving the focus fires listeners, which may ask for a redraw in the middle of this one.
  if (drawing) return queueMicrotask(redraw);
  drawing = true;
  try {
    const finishing = [prepareFlights(trickOnCloth()), keepFocus(!playback.finale)];
    if (document.documentElement.lang !== state.settings.language)
      document.documentElement.lang = state.settings.language;
    patch(app, [page()]);
    for (const finish of finishing) finish();
    telegram.showBackButton(Boolean(state.overlay || state.question));
  } finally {
    drawing = false;
  }
});

telegram.start({ back: goBack, visible: setVisible });
document.addEventListener("visibilitychange", () => setVisible(!document.hidden));
window.addEventListener("resize", redraw);
// Opened again with another launch's data, the page is another person's or another table's.
window.addEventListener("hashchange", () => location.reload());
listenToKeys();
showTouches();
connect();
redraw();
