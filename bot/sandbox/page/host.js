// The pane in which a Mini App opens: over the chats on a phone, and beside them on a wider screen.
import { Bridge } from "./host_bridge.js";

/** @typedef {{name: string, started: boolean, menuButton: string | null}} Person */
/** @typedef {{url?: string, app?: string}} Opener a link or a button's address; with neither, the menu button */
/** @typedef {object} Page What the host needs of the chat page.
 * @property {{people: Record<string, Person>, language: string, botHasSpoken: boolean}} setting
 * @property {string} person
 * @property {Record<string, string>} words
 * @property {Map<string, {node: HTMLElement, follow(url: string): void}>} chats
 * @property {(chat: string) => void} open
 * @property {(person: string) => void} choose
 * @property {(text: string) => void} showAlert
 * @property {(action: string, details: object) => Promise<any>} post */

const beside = matchMedia("(min-width: 780px)");

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** An address that names only a language opens on the chats, where scripts expect to find them. */
function opensOnTable() {
  const query = new URLSearchParams(location.search);
  return query.has("table") || !query.has("lang");
}

export class Host {
  /** @type {{bridge: Bridge, person: string, opener: Opener, language: string} | null} */
  #running = null;
  #launches = 0;
  #shown = false;
  #opensByItself = opensOnTable();
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    byId("host-close").addEventListener("click", () => this.#close());
    byId("host-back").addEventListener("click", () => this.#running?.bridge.pressBack());
    byId("host-theme").addEventListener("click", () => byId("theme").click());
    byId("host-group").addEventListener("click", () => {
      this.#makeWay();
      page.open("group");
    });
    byId("host-tab").addEventListener("click", () => {
      if (this.#running?.person === page.person) this.#show(true);
      else this.#launchAs(page.person);
    });
    byId("chats").addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-app], .app-menu");
      const person = button && button.closest("[data-chat]")?.getAttribute("data-chat");
      if (button && person) this.launch(person, { app: button.getAttribute("data-app") ?? undefined });
    });
  }

  /** @param {string} person @param {Opener} opener */
  async launch(person, opener) {
    const number = ++this.#launches;
    const { language } = this.#page.setting;
    this.#opensByItself = false;
    if (this.#running) this.#running.language = language;
    const launch = await this.#post("launch", { person, ...opener });
    if (!launch || number !== this.#launches) return;
    this.#end();
    const bridge = new Bridge(launch.url, byId("host-safe-area"), {
      showBackButton: (visible) => this.#showBackButton(visible),
      askWriteAccess: () => this.#askWriteAccess(person),
      follow: (url) => this.#follow(url, person),
      close: () => this.#close(),
    });
    this.#running = { bridge, person, opener, language };
    byId("host-stage").append(bridge.frame);
    this.#show(true);
    this.#page.choose(person);
  }

  /** On a phone, a chat can be seen only with the app put aside. */
  #makeWay() {
    if (!beside.matches) this.#show(false);
  }

  draw() {
    const { setting, person, chats, words } = this.#page;
    const running = this.#running;
    for (const [key, { node }] of chats) {
      const menu = /** @type {HTMLElement} */ (node.querySelector(".app-menu"));
      menu.textContent = setting.people[key]?.menuButton ?? "";
      menu.hidden = !menu.textContent;
      menu.ariaLabel = words.cardTable;
    }
    byId("host-tab").hidden = !running && !setting.people[person].menuButton;
    this.#drawPeople();
    this.#keepInAddress();
    if (running) running.bridge.frame.title = words.cardTable;
    if (running && this.#shown && running.language !== setting.language) this.launch(running.person, running.opener);
    if (this.#opensByItself && setting.botHasSpoken && setting.people[person].menuButton) {
      this.launch(person, {});
      if (beside.matches) this.#page.open("group");
    }
  }

  #drawPeople() {
    const row = byId("host-people");
    for (const [index, [key, { name }]] of Object.entries(this.#page.setting.people).entries()) {
      const button = row.children[index] ?? row.appendChild(this.#personButton(key));
      button.textContent = name[0];
      button.ariaLabel = `${this.#page.words.speakAs} ${name}`;
      button.ariaPressed = String(key === this.#running?.person);
      button.setAttribute("title", name);
      button.classList.toggle("awaited", Boolean(document.querySelector(`[data-tab=${key}][data-turn]`)));
    }
  }

  /** @param {string} key */
  #personButton(key) {
    const button = Object.assign(document.createElement("button"), { className: "avatar" });
    button.dataset.playAs = button.dataset.who = key;
    button.addEventListener("click", () => this.#launchAs(key));
    return button;
  }

  /** A group's link serves anyone, but a private button is its owner's alone. @param {string} person */
  #launchAs(person) {
    this.launch(person, { url: this.#running?.opener.url });
  }

  /** @param {boolean} shown */
  #show(shown) {
    this.#shown = shown;
    document.body.classList.toggle("hosting", shown);
    this.#running?.bridge.setVisible(shown);
    this.draw();
  }

  /** So that a reload comes back to what was in sight. */
  #keepInAddress() {
    const language = new URLSearchParams(location.search).get("lang");
    const wanted = `?lang=${language}${this.#shown ? "&table" : ""}`;
    if (language && !this.#opensByItself && wanted !== location.search) history.replaceState(null, "", wanted);
  }

  #close() {
    this.#end();
    this.#show(false);
  }

  #end() {
    this.#running?.bridge.end();
    this.#running = null;
    this.#showBackButton(false);
    /** @type {HTMLDialogElement} */ (byId("write-access")).close();
  }

  /** @param {boolean} visible */
  #showBackButton(visible) {
    byId("host-back").hidden = !visible;
    byId("host-close").hidden = visible;
  }

  /** @param {string} url @param {string} person */
  #follow(url, person) {
    this.#makeWay();
    this.#page.open(person);
    this.#page.chats.get(person)?.follow(url);
  }

  /** @param {string} person */
  async #askWriteAccess(person) {
    if (this.#page.setting.people[person].started) return true;
    const dialog = /** @type {HTMLDialogElement} */ (byId("write-access"));
    dialog.returnValue = "";
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    return dialog.returnValue === "allow" && Boolean(await this.#post("allow", { person }));
  }

  /** @param {string} action @param {object} details */
  #post(action, details) {
    return this.#page.post(action, details).catch((error) => this.#page.showAlert(error.message));
  }
}
