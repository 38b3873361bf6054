// The page as a whole: the feed from the sandbox, the chosen person and chat, the language and the theme.
import { ChatView } from "./chat.js";
import { setText } from "./dom.js";
import { Host } from "./host.js";
import { WORDS } from "./words.js";

const RECONNECT_MS = 1000;
const byId = (id) => document.getElementById(id);

class App {
  chats = new Map();
  setting = null;
  person = null;
  openChat = null;
  host = new Host(this);

  constructor() {
    const wishes = [new URLSearchParams(location.search).get("lang"), navigator.language.slice(0, 2), "en"];
    this.language = wishes.find((code) => Object.hasOwn(WORDS, code));
    for (const button of document.querySelectorAll("[data-language]")) {
      button.addEventListener("click", () => this.#switchLanguage(button.dataset.language));
    }
    byId("viewer").addEventListener("click", () => byId("viewer").close());
    addEventListener("resize", () => this.#draw());
    this.#drawWords();
    this.#connect();
  }

  get words() {
    return WORDS[this.language];
  }

  nameOf(who) {
    return who === "bot" ? this.setting.botName : (this.setting.people[who]?.name ?? this.words.guest);
  }

  open(chat) {
    this.openChat = chat;
    this.choose(chat === "group" ? this.person : chat);
  }

  choose(person) {
    this.person = person;
    if (this.openChat !== "group") this.openChat = person;
    this.chats.get("group").redrawMessages();
    this.#draw();
  }

  showAlert(text) {
    byId("alert").querySelector("p").textContent = text;
    byId("alert").showModal();
  }

  showPicture(url) {
    byId("viewer").querySelector("img").src = url;
    byId("viewer").showModal();
  }

  async post(action, details) {
    const reply = await fetch(`/do/${action}`, { method: "POST", body: JSON.stringify(details) }).catch(() => null);
    if (!reply) throw new Error(this.words.offline);
    if (reply.status === 504) throw new Error(this.words.noAnswer);
    const body = await reply.json();
    if (!reply.ok) throw new Error(body.error);
    return body;
  }

  #switchLanguage(language) {
    history.replaceState(null, "", `?lang=${language}`);
    this.post("language", { language }).catch((error) => this.showAlert(error.message));
  }

  #connect() {
    const socket = new WebSocket(`ws://${location.host}/feed?lang=${this.language}`);
    let isFirst = true;
    socket.addEventListener("message", (event) => {
      this.#apply(JSON.parse(event.data), isFirst);
      isFirst = false;
    });
    socket.addEventListener("close", () => {
      byId("offline").hidden = false;
      setTimeout(() => this.#connect(), RECONNECT_MS);
    });
  }

  #apply({ setting, changed, removed }, isFirst) {
    const translated = setting.language !== this.language;
    this.setting = setting;
    this.language = setting.language;
    if (isFirst) this.#startAfresh();
    for (const { chat, id } of removed) this.chats.get(chat).remove(id);
    for (const message of changed) this.chats.get(message.chat).put(message, { isNews: !isFirst });
    if (isFirst || translated) {
      this.#drawWords();
      for (const chat of this.chats.values()) chat.redrawMessages();
    }
    this.#draw();
  }

  #startAfresh() {
    byId("offline").hidden = true;
    for (const chat of this.chats.values()) chat.clear();
    if (this.chats.size) return;
    const people = Object.keys(this.setting.people);
    this.person = this.openChat = people[0];
    for (const key of ["group", ...people]) {
      const chat = new ChatView(this, key);
      this.chats.set(key, chat);
      byId("tabs").append(chat.tab);
      byId("chats").append(chat.node);
    }
  }

  #draw() {
    for (const chat of this.chats.values()) chat.draw();
    if (this.setting) this.host.draw();
  }

  #drawWords() {
    const { words } = this;
    document.documentElement.lang = this.language;
    document.title = words.brand;
    setText(byId("brand"), words.brand);
    setText(byId("hint"), words.hint);
    for (const node of document.querySelectorAll("[data-text]")) setText(node, words[node.dataset.text]);
    for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = words[node.dataset.label];
    for (const node of document.querySelectorAll("[data-language]")) {
      node.ariaPressed = node.dataset.language === this.language;
    }
  }
}

function setUpTheme() {
  const root = document.documentElement.dataset;
  if (localStorage.theme) root.theme = localStorage.theme;
  byId("theme").addEventListener("click", () => {
    const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.theme = root.theme = isDark ? "light" : "dark";
  });
}

setUpTheme();
new App();
