// The part of Telegram's Mini App protocol that the table uses. The official script is not loaded, because it comes
// from telegram.org, which many players cannot reach. With no host around the page, nothing is sent or heard.

/** @typedef {{TelegramWebviewProxy?: {postEvent(type: string, data: string): void}, Telegram?: object}} NativeHost */
const native = /** @type {NativeHost} */ (/** @type {unknown} */ (window));
const framed = window.parent !== window;
/** Telegram's clients do not let a page save a file of its own making. */
export const maySaveFiles = !framed && !native.TelegramWebviewProxy;
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const THEME_COLOURS = ["bg_color", "secondary_bg_color", "text_color", "button_color", "button_text_color"];

/** Keeps a value for this tab's next reload. A browser may deny storage to a frame.
 * @param {string} name @param {string | null} [value] @returns {string | null} the value, or else the one kept */
export function remembered(name, value) {
  try {
    if (value) sessionStorage.setItem(name, value);
    return sessionStorage.getItem(name);
  } catch {
    return value ?? null;
  }
}

const fragment = location.hash.slice(1);
const launch = new URLSearchParams(remembered("launch", fragment.includes("tgWebAppData=") ? fragment : null) ?? "");
export const initData = launch.get("tgWebAppData") ?? "";

/** @param {string} version */
function supports(version) {
  return (launch.get("tgWebAppVersion") ?? "6.0").localeCompare(version, "en", { numeric: true }) >= 0;
}

/** @param {string} name @param {object} [eventData] @param {string} [since] @returns {boolean} whether it went out */
function post(name, eventData = {}, since = "6.0") {
  const eventType = `web_app_${name}`;
  if (!supports(since)) return false;
  if (native.TelegramWebviewProxy) native.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (framed) window.parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
  else return false;
  return true;
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}

/** @type {Record<string, string>} */
let theme = parsed(launch.get("tgWebAppThemeParams")) ?? {};

/** @param {string | undefined} colour @returns {boolean | null} null if it is no colour */
function isDark(colour) {
  if (!colour || !/^#[0-9a-f]{6}$/i.test(colour)) return null;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

function applyTheme() {
  root.dataset.theme = (isDark(theme.bg_color) ?? prefersDark.matches) ? "dark" : "light";
  for (const name of THEME_COLOURS) {
    root.style.setProperty(`--tg-${name.replaceAll("_", "-")}`, isDark(theme[name]) === null ? "" : theme[name]);
  }
  root.style.setProperty("--accent-shade", isDark(theme.button_text_color) ? "#fff" : "#000");
}

/** @param {string} name @param {Record<string, number>} insets */
function applyInsets(name, insets) {
  for (const side of ["top", "right", "bottom", "left"]) {
    root.style.setProperty(`--${name}-${side}`, `${Number(insets[side]) || 0}px`);
  }
}

/** @param {{back(): void, visible(visible: boolean): void}} listener */
export function start(listener) {
  /** @param {string} type @param {any} data */
  function receiveEvent(type, data) {
    if (type === "back_button_pressed") listener.back();
    else if (!data) return;
    else if (type === "visibility_changed") listener.visible(Boolean(data.is_visible));
    else if (type === "safe_area_changed") applyInsets("safe", data);
    else if (type === "content_safe_area_changed") applyInsets("content", data);
    else if (type === "viewport_changed" && data.is_state_stable && data.height > 0) {
      root.style.setProperty("--viewport", `${data.height}px`);
    } else if (type === "theme_changed") {
      theme = data.theme_params ?? {};
      applyTheme();
    }
  }
  native.Telegram = { WebView: { receiveEvent } };
  window.addEventListener("message", (event) => {
    const message = framed && event.source === window.parent ? parsed(event.data) : null;
    if (message) receiveEvent(message.eventType, message.eventData);
  });
  prefersDark.addEventListener("change", applyTheme);
  applyTheme();
  for (const name of ["ready", "expand", "request_theme", "request_viewport"]) post(name);
  post("set_header_color", { color_key: "bg_color" }, "6.1");
  post("setup_swipe_behavior", { allow_vertical_swipe: false }, "7.7");
  post("request_safe_area", {}, "8.0");
  post("request_content_safe_area", {}, "8.0");
}

let backShown = false;

/** @param {boolean} shown */
export function showBackButton(shown) {
  if (shown !== backShown) post("setup_back_button", { is_visible: shown }, "6.1");
  backShown = shown;
}

const HAPTICS = {
  select: { type: "selection_change" },
  move: { type: "impact", impact_style: "light" },
  turn: { type: "impact", impact_style: "medium" },
  refusal: { type: "notification", notification_type: "error" },
};

/** @param {keyof typeof HAPTICS} kind */
export function haptic(kind) {
  post("trigger_haptic_feedback", HAPTICS[kind], "6.1");
}

let mayWrite = Boolean(parsed(new URLSearchParams(initData).get("user"))?.allows_write_to_pm);

/** Asks once, so that the bot can remind a player who has never started it. */
export function requestWriteAccess() {
  if (!mayWrite) post("request_write_access", {}, "6.9");
  mayWrite = true;
}

/** @param {string} href */
export function openLink(href) {
  const url = new URL(href, location.href);
  if (!["https:", "http:"].includes(url.protocol)) return;
  const opened =
    url.hostname === "t.me"
      ? post("open_tg_link", { path_full: url.pathname + url.search }, "6.1")
      : post("open_link", { url: url.href }, "6.1");
  if (!opened) window.open(url, "_blank", "noopener");
}
