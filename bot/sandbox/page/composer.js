// The input line of a chat, with its command menu.
import { element } from "./dom.js";

export class Composer {
  #commands = [];
  #menuAsked = false;

  constructor(footer, send) {
    this.form = footer.querySelector(".composer");
    this.input = footer.querySelector("textarea");
    this.menu = footer.querySelector(".menu");
    this.toggle = footer.querySelector(".commands");

    this.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = this.input.value;
      if (!text.trim()) return;
      this.#reset("");
      if (!(await send(text)) && !this.input.value) this.#reset(text);
    });
    this.input.addEventListener("keydown", (event) => {
      // A touch keyboard has no Shift+Enter, so there Enter makes a new line and the button sends.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(hover: none)").matches) return;
      event.preventDefault();
      this.form.requestSubmit();
    });
    this.input.addEventListener("input", () => this.#refresh());
    this.toggle.addEventListener("click", () => {
      this.#menuAsked = this.menu.hidden;
      this.#refresh();
    });
    this.menu.addEventListener("click", (event) => {
      const chosen = event.target.closest("button");
      if (!chosen) return;
      this.#reset(this.#typedCommand() ? "" : this.input.value);
      send(chosen.value);
    });
    document.addEventListener("pointerdown", (event) => footer.contains(event.target) || this.#closeMenu());
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.#closeMenu());
  }

  draw(commands, placeholder) {
    this.input.placeholder = this.input.ariaLabel = placeholder;
    if (JSON.stringify(commands) === JSON.stringify(this.#commands)) return;
    this.#commands = commands;
    this.#refresh();
  }

  #typedCommand() {
    return /^\/\w*$/.test(this.input.value) ? this.input.value.toLowerCase() : "";
  }

  #closeMenu() {
    this.#menuAsked = false;
    this.menu.hidden = true;
  }

  #reset(text) {
    this.input.value = text;
    this.#menuAsked = false;
    this.#refresh();
  }

  #refresh() {
    this.input.style.height = "auto";
    this.input.style.height = this.input.value ? `${this.input.scrollHeight}px` : "";
    const typed = this.#typedCommand();
    const items = this.#commands
      .filter(([command]) => `/${command}`.startsWith(typed))
      .map(([command, description]) => {
        const item = element("button", "", element("b", "", `/${command}`), element("span", "", description));
        return Object.assign(item, { value: `/${command}` });
      });
    this.menu.replaceChildren(...items);
    this.menu.hidden = !items.length || !(typed || this.#menuAsked);
  }
}
