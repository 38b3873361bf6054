// The host's half of Telegram's Mini App protocol, as its web clients speak it to a frame.

/** @typedef {object} Client What an app may ask of the client around it.
 * @property {(visible: boolean) => void} showBackButton
 * @property {() => Promise<boolean>} askWriteAccess
 * @property {(url: string) => void} follow
 * @property {() => void} close */

// Telegram's own day and night colours.
const THEMES = {
  light: {
    bg_color: "#ffffff",
    secondary_bg_color: "#f1f1f1",
    header_bg_color: "#ffffff",
    text_color: "#000000",
    hint_color: "#999999",
    link_color: "#168acd",
    button_color: "#40a7e3",
    button_text_color: "#ffffff",
  },
  dark: {
    bg_color: "#17212b",
    secondary_bg_color: "#232e3c",
    header_bg_color: "#17212b",
    text_color: "#f5f5f5",
    hint_color: "#708499",
    link_color: "#6ab3f3",
    button_color: "#5288c1",
    button_text_color: "#ffffff",
  },
};
const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function theme() {
  const chosen = document.documentElement.dataset.theme;
  return (chosen ? chosen === "dark" : prefersDark.matches) ? THEMES.dark : THEMES.light;
}

/** @param {unknown} text @returns {{eventType?: string, eventData?: any}} */
function parsed(text) {
  try {
    return JSON.parse(String(text)) ?? {};
  } catch {
    return {};
  }
}

/** One launch of an app, in a frame of its own. */
export class Bridge {
  frame = document.createElement("iframe");
  #ended = new AbortController();
  #loaded = false;
  #visible = true;
  #origin;
  #safeArea;
  #client;

  /** @param {string} url with the signed data in its fragment
   * @param {HTMLElement} safeArea whose padding is what the device covers of the frame @param {Client} client */
  constructor(url, safeArea, client) {
    this.#origin = new URL(url).origin;
    this.#safeArea = safeArea;
    this.#client = client;
    this.frame.sandbox.add("allow-scripts", "allow-same-origin", "allow-forms");
    this.frame.src = `${url}&tgWebAppThemeParams=${encodeURIComponent(JSON.stringify(theme()))}`;

    const { signal } = this.#ended;
    addEventListener("message", (event) => this.#hear(event), { signal });
    prefersDark.addEventListener("change", () => this.#sendTheme(), { signal });
    const [switches, sizes] = [
      new MutationObserver(() => this.#sendTheme()),
      new ResizeObserver(() => this.#resized()),
    ];
    switches.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    sizes.observe(safeArea);
    signal.addEventListener("abort", () => [switches, sizes].forEach((observer) => observer.disconnect()));
  }

  end() {
    this.#ended.abort();
    this.frame.remove();
  }

  pressBack() {
    this.#send("back_button_pressed");
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    if (visible !== this.#visible) this.#send("visibility_changed", { is_visible: visible });
    this.#visible = visible;
  }

  /** @param {MessageEvent} event */
  #hear({ source, origin, data }) {
    if (source !== this.frame.contentWindow || origin !== this.#origin) return;
    const { eventType, eventData } = parsed(data);
    this.#loaded = true;
    switch (eventType) {
      case "web_app_ready":
        return this.#visible || this.#send("visibility_changed", { is_visible: false });
      case "web_app_request_theme":
        return this.#sendTheme();
      case "web_app_expand":
      case "web_app_request_viewport":
        return this.#sendViewport();
      case "web_app_request_safe_area":
        return this.#sendSafeArea();
      case "web_app_request_content_safe_area":
        return this.#send("content_safe_area_changed", NO_INSETS); // the bar stands above the frame, not over it
      case "web_app_setup_back_button":
        return this.#client.showBackButton(Boolean(eventData?.is_visible));
      case "web_app_request_write_access":
        return this.#askWriteAccess();
      case "web_app_open_tg_link":
        return this.#client.follow(`https://t.me${eventData?.path_full}`);
      case "web_app_open_link":
        return this.#client.follow(String(eventData?.url));
      case "web_app_close":
        return this.#client.close();
    }
  }

  async #askWriteAccess() {
    const allowed = await this.#client.askWriteAccess();
    this.#send("write_access_requested", { status: allowed ? "allowed" : "cancelled" });
  }

  #resized() {
    this.#sendViewport();
    this.#sendSafeArea();
  }

  #sendTheme() {
    this.#send("theme_changed", { theme_params: theme() });
  }

  #sendViewport() {
    const { clientWidth: width, clientHeight: height } = this.frame;
    this.#send("viewport_changed", { width, height, is_expanded: true, is_state_stable: true });
  }

  #sendSafeArea() {
    const style = getComputedStyle(this.#safeArea);
    const insets = Object.keys(NO_INSETS).map((side) => [side, parseFloat(style.getPropertyValue(`padding-${side}`))]);
    this.#send("safe_area_changed", Object.fromEntries(insets));
  }

  /** @param {string} eventType @param {object} [eventData] */
  #send(eventType, eventData) {
    if (this.#loaded) this.frame.contentWindow?.postMessage(JSON.stringify({ eventType, eventData }), this.#origin);
  }
}
