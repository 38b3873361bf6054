// What comes up over the table: a panel, the talk, the deal in full, and a question to confirm.

/** @import {Panel, Result, Scene} from "./protocol.js" */
/** @import {Child} from "./dom.js" */
import { answer, goBack, show, tooSoon } from "./actions.js";
import { blockView, textField } from "./blocks.js";
import { suited } from "./deck.js";
import { classes, h, icon } from "./dom.js";
import { layoutView } from "./layout.js";
import { cardsOf, shownCards } from "./middle.js";
import { pictureView } from "./picture.js";
import { sheetView } from "./pulka.js";
import { say } from "./session.js";
import { state, word } from "./state.js";
import { maySaveFiles } from "./telegram.js";

/** @param {Panel} panel @returns {Child[]} */
export function panelContent(panel) {
  const blocks = h("div", { class: "blocks" }, panel.blocks.map(blockView));
  const { sheet, layout, picture, file } = panel;
  return [
    sheet && sheetView(sheet),
    layout && layoutView(layout),
    picture && pictureView(picture, panel.title),
    file && maySaveFiles && h("a", { class: "control primary file", href: file.url, download: file.name }, file.name),
    blocks,
  ];
}

/** @param {string} name an icon's, and its label's @param {() => void} click @param {boolean} [news] */
export function iconButton(name, click, news = false) {
  return h(
    "button",
    { key: name, class: classes("icon-button", { news }), "aria-label": word(name), on: { click } },
    icon(name),
  );
}

/** @param {Scene} scene @returns {Child[]} */
function talk({ talk, seats, me, mayTalk }) {
  /** @param {string} text */
  function send(text) {
    say(text);
    show(null);
  }
  const lines = (talk ?? []).map(({ seat, text }) =>
    h("li", { class: classes("said", { mine: seat === me }) }, h("bdi", {}, seats[seat]?.name), h("span", {}, text)),
  );
  const reactions = state.settings.reactions.map((text) =>
    h("button", { class: "control", on: { click: () => send(text) } }, text),
  );
  return [
    lines.length ? h("ol", { class: "talk" }, lines.slice(-8)) : h("p", { class: "quiet" }, word("noTalk")),
    mayTalk && h("div", { class: "reactions" }, reactions),
    mayTalk && textField({ "aria-label": word("message"), placeholder: word("message"), maxlength: 200 }, send),
  ];
}

/** @param {Scene} scene @param {Result} result @returns {Child[]} */
function lastDeal({ seats, practice }, { number, review, title, ending, lines, tricks, rest }) {
  return [
    blockView({ title, lines: [ending, ...lines].filter(Boolean) }),
    ...tricks.map((trick) => shownCards(`${word("trick")} → ${seats[trick.winner ?? -1]?.name ?? ""}`, cardsOf(trick))),
    ...rest.map(([seat, cards]) => shownCards(seats[seat]?.name ?? "", cards)),
    blockView({
      controls: [
        ...(review ? [{ label: word("review"), open: review }] : []),
        { label: word("why"), open: `why ${number}` },
        ...(practice ? [] : [{ label: word("pulka"), open: "pulka" }]),
      ],
    }),
  ];
}

/** @param {Scene} scene @returns {Child[]} */
function dealInFull(scene) {
  const { deal, result, headline, hint } = scene;
  const notes = scene.seats.filter((seat) => seat.notes.length).map((seat) => `${seat.name}: ${seat.notes.join(", ")}`);
  const lines = [headline, deal?.price ?? "", ...(deal?.notes ?? []), ...notes, hint].filter(Boolean);
  const [now, last] = [[blockView({ title: deal?.title, lines })], result ? lastDeal(scene, result) : []];
  const resultFirst = result?.number !== state.resultRead;
  return [h("div", { class: "blocks" }, resultFirst ? [...last, ...now] : [...now, ...last])];
}

/** @param {NonNullable<typeof state.overlay>} overlay */
export function overlayView({ name, panel }) {
  const { scene } = state;
  let title = panel?.title ?? word(name);
  let content = panel ? panelContent(panel) : [h("div", { class: "spinner" })];
  if (scene && name === "talk") [title, content] = [word("talk"), talk(scene)];
  if (scene && name === "deal") [title, content] = [scene.title || word("deal"), dealInFull(scene)];
  if (scene && name === "notices") [title, content] = [scene.title || word("title"), scene.notices.map(blockView)];
  const tall = panel?.layout || panel?.blocks.some(({ layout }) => layout === "cards");
  return h(
    "div",
    {
      class: classes("veil", { hanging: name === "hint" }),
      inert: Boolean(state.question),
      on: { click: (event) => event.target === event.currentTarget && show(null) },
    },
    h(
      "div",
      {
        class: classes("panel", { "with-sheet": panel?.sheet, dialog: panel?.dialog, tall }),
        role: "dialog",
        "aria-modal": "true",
        "aria-label": title || word("deal"),
        tabindex: -1,
      },
      h(
        "div",
        { class: "panel-head" },
        panel?.back && iconButton("back", goBack),
        h("h2", {}, suited(title || "…")),
        scene?.awaited &&
          scene.deal &&
          h("button", { class: "awaited", on: { click: () => show(null) } }, word("yourTurn")),
        iconButton("close", () => show(null)),
      ),
      h("div", { key: tall ? "tall" : (panel?.name ?? name), class: "panel-body", tabindex: 0 }, content),
    ),
  );
}

/** @param {NonNullable<typeof state.question>} question */
export function questionView({ title, text, label, danger, confirm: asks }) {
  const confirm = (/** @type {MouseEvent} */ event) => tooSoon(event) || answer(true);
  return h(
    "div",
    { key: "question", class: "veil centred" },
    h(
      "div",
      { class: "question", role: "alertdialog", "aria-modal": "true", "aria-label": text, tabindex: -1 },
      title && h("h2", {}, title),
      h("p", {}, suited(text)),
      h(
        "div",
        { class: "controls as-row" },
        asks && h("button", { class: "control", on: { click: () => answer(false) } }, word("cancel")),
        h(
          "button",
          { class: `control ${danger ? "danger" : "primary"}`, action: text, on: { click: confirm } },
          h("span", {}, suited(label)),
        ),
      ),
    ),
  );
}
