// One chat: its pane, its tab, and what a click in it does.
import { Composer } from "./composer.js";
import { element, fromTemplate, setAvatar, setText } from "./dom.js";
import { MessageView } from "./message.js";
import { formatted } from "./text.js";

const TOAST_MS = 3500;
const NEAR_BOTTOM_PX = 40;

export class ChatView {
  #views = new Map();
  #unread = new Set();
  #followsBottom = true;
  #toastTimer;
  deepLink = null; // waits for Start

  constructor(app, key) {
    this.app = app;
    this.key = key;
    this.isGroup = key === "group";
    this.node = fromTemplate("chat");
    this.tab = fromTemplate("tab");
    this.node.dataset.chat = this.tab.dataset.tab = key;
    this.scroller = this.#find(".scroller");
    this.list = this.#find(".messages");
    this.composer = new Composer(this.#find("footer"), (text) => this.#say(text));
    if (this.isGroup) this.#addActors();

    this.tab.addEventListener("click", () => app.open(key));
    this.list.addEventListener("click", (event) => this.#activate(event.target));
    this.list.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("[tabindex]")) this.#activate(event.target);
    });
    this.#find(".start").addEventListener("click", () => this.start());
    this.#find(".down").addEventListener("click", () => this.#toBottom());
    this.#watchScrolling();
  }

  get person() {
    return this.isGroup ? this.app.person : this.key;
  }

  put(message, { isNews }) {
    if (!this.#views.has(message.id)) {
      const view = new MessageView(message.id);
      this.#views.set(message.id, view);
      this.list.append(view.node);
      if (isNews && message.author === "bot") this.#unread.add(message.id);
    }
    const view = this.#views.get(message.id);
    view.message = message;
    view.draw(this.app, this.person);
  }

  remove(id) {
    this.#views.get(id)?.node.remove();
    this.#views.delete(id);
    this.#unread.delete(id);
  }

  clear() {
    for (const id of this.#views.keys()) this.remove(id);
  }

  redrawMessages() {
    for (const view of this.#views.values()) view.draw(this.app, this.person);
  }

  draw() {
    const { app, isGroup } = this;
    const { setting, words } = app;
    const person = setting.people[this.person];
    this.node.classList.toggle("open", app.openChat === this.key);
    this.node.classList.toggle("chosen", app.person === this.key);
    const title = isGroup ? setting.groupTitle : person.name;
    setAvatar(this.#find("header .avatar"), this.key, title);
    setText(this.#find("header .name"), title);
    setText(this.#find(".status"), isGroup ? words.members : words.privateChat);

    const intro = isGroup ? words.groupIntro : setting.description || words.privateIntro;
    if (this.#find(".intro").textContent !== intro) this.#find(".intro").replaceChildren(...formatted(intro));
    const needsStart = !isGroup && !person.started;
    this.#find(".start").hidden = !needsStart;
    this.composer.form.hidden = needsStart;
    this.composer.draw(isGroup ? person.groupMenu : person.privateMenu, words.placeholder);
    for (const actor of this.node.querySelectorAll("[data-as]")) {
      setText(actor, app.nameOf(actor.dataset.as));
      actor.ariaPressed = actor.dataset.as === app.person;
    }
    this.#drawMarks(needsStart);
  }

  toast(text) {
    const toast = this.#find(".toast");
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
  }

  start() {
    const url = this.deepLink ?? `https://t.me/${this.app.setting.botUsername}`;
    this.deepLink = null;
    this.#toBottom();
    this.#do("open", { url });
  }

  follow(url) {
    this.#follow(url, this.person);
  }

  #find(selector) {
    return this.node.querySelector(selector);
  }

  #addActors() {
    const actors = this.#find(".actors");
    actors.hidden = false;
    for (const key of Object.keys(this.app.setting.people)) {
      const actor = actors.appendChild(element("button"));
      actor.dataset.as = actor.dataset.who = key;
      actor.addEventListener("click", () => this.app.choose(key));
    }
  }

  #drawMarks(needsStart) {
    const { app, tab } = this;
    const messages = [...this.#views.values()].map((view) => view.message);
    const keys = messages.findLast((message) => message.keyboard.length)?.keyboard.flat() ?? [];
    const onTurn = keys.some((key) => key.style === "primary" || key.style === "success");
    if (getComputedStyle(this.node).visibility === "visible") this.#unread.clear();

    const last = messages.at(-1);
    const nothing = needsStart ? app.words.notStarted : app.words.noMessages;
    const name = this.isGroup ? app.words.group : app.nameOf(this.key);
    setAvatar(tab.querySelector(".avatar"), this.key, this.isGroup ? app.setting.groupTitle : name);
    setText(tab.querySelector(".name"), name);
    setText(tab.querySelector(".preview"), last ? preview(last, app.words) : nothing);
    const badge = tab.querySelector(".badge");
    badge.hidden = !onTurn && !this.#unread.size;
    setText(badge, onTurn ? app.words.turnBadge : String(this.#unread.size));
    tab.toggleAttribute("data-turn", onTurn);
    tab.ariaCurrent = app.openChat === this.key;
    this.#find(".turn").hidden = !onTurn;
  }

  // A reader at the bottom stays there as things grow; one who has scrolled up is left alone.
  #watchScrolling() {
    const { scroller } = this;
    let lastTop = 0;
    scroller.addEventListener("scroll", () => {
      const atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_BOTTOM_PX;
      if (atBottom || scroller.scrollTop < lastTop) this.#followsBottom = atBottom;
      lastTop = scroller.scrollTop;
      this.#find(".down").hidden = this.#followsBottom;
    });
    const observer = new ResizeObserver(() => this.#followsBottom && this.#toBottom());
    observer.observe(this.list);
    observer.observe(scroller);
  }

  #toBottom() {
    this.#followsBottom = true;
    this.scroller.scrollTop = this.scroller.scrollHeight;
  }

  #activate(clicked) {
    const target =
      clicked.closest(".spoiler:not(.revealed)") ??
      clicked.closest("[data-callback], [data-url], [data-command], .expandable, .photo");
    if (!target) return;
    const { callback, url, command } = target.dataset;
    if (callback) this.#press(target);
    else if (url) this.#follow(url, this.person);
    else if (command) this.#say(command);
    else if (target.matches(".photo")) this.app.showPicture(target.firstChild.src);
    else target.classList.toggle("revealed");
  }

  #say(text) {
    this.#toBottom();
    return this.#do("say", { text });
  }

  async #press(key) {
    const { person } = this;
    const message = Number(key.closest(".message").dataset.message);
    key.ariaBusy = true;
    const answer = await this.#do("press", { message, data: key.dataset.callback });
    key.ariaBusy = null;
    if (answer?.url) this.#follow(answer.url, person);
    else if (answer?.text && answer.alert) this.app.showAlert(answer.text);
    else if (answer?.text) this.toast(answer.text);
  }

  #follow(url, person) {
    const { setting, chats, words } = this.app;
    if (url.startsWith("https://t.me/c/")) return this.app.open("group");
    if (/[?]startapp\b/.test(url)) return this.app.host.launch(person, { url });
    const bot = url.match(/^(?:https?:\/\/)?t\.me\/(\w+)(?:\?start=[\w-]*)?$/)?.[1];
    if (bot?.toLowerCase() !== setting.botUsername.toLowerCase()) return this.toast(words.outsideLink);
    this.app.open(person);
    chats.get(person).deepLink = url;
    if (setting.people[person].started) chats.get(person).start();
  }

  async #do(action, details) {
    try {
      return await this.app.post(action, { person: this.person, chat: this.key, ...details });
    } catch (error) {
      this.toast(error.message);
      return null;
    }
  }
}

function preview({ text, entities, document }, words) {
  const spoiler = entities.find((entity) => entity.type === "spoiler");
  if (spoiler) return `${text.slice(0, spoiler.offset)}…`;
  return text.slice(0, 100) || document?.name || words.photo;
}
