// One message on the page. An edit touches only the parts that changed, so nothing flickers or loses focus.
import { element, resize, setAvatar, setData, setText } from "./dom.js";
import { formatted, withSuits } from "./text.js";

export class MessageView {
  #drawn = {};

  constructor(id) {
    this.avatar = element("span", "avatar");
    this.author = element("span", "author");
    this.reply = element("div");
    this.media = element("div");
    this.text = element("span", "text");
    this.time = element("time");
    this.keyboard = element("div", "keyboard");
    const bubble = element("div", "bubble", this.author, this.reply, this.media, this.text, this.time);
    this.node = element("article", "message", this.avatar, bubble, this.keyboard);
    this.node.dataset.message = id;
  }

  draw(app, viewer) {
    const { author, date, text, entities, keyboard, photo, document, reply, chat } = this.message;
    this.node.dataset.who = author;
    this.node.classList.toggle("own", author === viewer);
    this.node.classList.toggle("other", chat === "group" && author !== viewer && author !== "bot");
    setAvatar(this.avatar, author, app.nameOf(author));
    setText(this.author, app.nameOf(author));
    this.#part("time", date, () => [new Date(date * 1000).toTimeString().slice(0, 5)]);
    this.#part("text", [text, entities], () => formatted(text, entities));
    this.#part("media", [photo, document], () => (photo ? [picture(photo, app)] : document ? [file(document)] : []));
    this.#part("reply", [reply, app.language], () => (reply ? [quote(reply, app)] : []));
    this.#drawKeyboard(keyboard);
  }

  #part(name, source, make) {
    const signature = JSON.stringify(source);
    if (this.#drawn[name] !== signature) this[name].replaceChildren(...make());
    this.#drawn[name] = signature;
  }

  #drawKeyboard(rows) {
    resize(this.keyboard, rows.length, () => element("div", "row")).forEach((row, y) => {
      resize(row, rows[y].length, () => element("button", "key")).forEach((key, x) => {
        const button = rows[y][x];
        if (key.textContent !== button.text) key.replaceChildren(...withSuits(button.text));
        setData(key, "callback", button.data);
        setData(key, "url", button.url);
        setData(key, "app", button.app);
        setData(key, "style", button.style);
      });
    });
  }
}

function picture({ url, width, height }, app) {
  // With its size known, the picture has its room before it loads.
  return element("button", "photo", Object.assign(new Image(width, height), { src: url, alt: app.words.photo }));
}

function file({ url, name, size }) {
  const weight = size < 1024 ? `${size} B` : `${(size / 1024).toFixed(1)} KB`;
  const node = element("a", "document", element("b", "", name), element("small", "", weight));
  return Object.assign(node, { href: url, download: name });
}

function quote({ author, text }, app) {
  const node = element("div", "reply", element("span", "author", app.nameOf(author)), text);
  node.dataset.who = author;
  return node;
}
