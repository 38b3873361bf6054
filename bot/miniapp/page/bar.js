// The bar above the cloth: the contract, the all-pass price, and the ways to the panels.

/** @import {Scene} from "./protocol.js" */
import { show } from "./actions.js";
import { suited } from "./deck.js";
import { h } from "./dom.js";
import { iconButton } from "./overlays.js";
import { state, word } from "./state.js";

/** Where it does not fit, the declarer's name is cut, and never his contract. @param {Scene} scene */
function heading({ deal, title, seats }) {
  const text = deal?.title || title || word("title");
  const name = (deal && seats.find((seat) => seat.role === "declarer")?.name) || text;
  const at = text.indexOf(name);
  if (at < 0) return [h("bdi", {}, suited(text))];
  const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
  return [h("span", {}, suited(before)), h("bdi", {}, suited(name)), h("span", {}, suited(after))];
}

/** @param {Scene} scene */
export function bar(scene) {
  const { deal, label, headline, talk, stage, practice } = scene;
  const below =
    deal && !practice
      ? [label, deal.price, `${word("deal").toLowerCase()} ${deal.number}`].filter(Boolean).join(" · ")
      : headline;
  return h(
    "header",
    { class: "bar" },
    h(
      "h1",
      {},
      h("button", { on: { click: () => show("deal") } }, h("b", {}, heading(scene)), h("small", {}, suited(below))),
    ),
    iconButton("games", () => show("games")),
    talk && iconButton("talk", () => show("talk"), state.unreadTalk),
    stage !== "lobby" && stage !== "cancelled" && !practice && iconButton("pulka", () => show("pulka")),
    iconButton("more", () => show("more")),
  );
}
