// Telegram's text and entities as DOM nodes. Both count UTF-16 units, as JavaScript strings do.
import { element } from "./dom.js";

const TAGS = {
  bold: ["b"],
  italic: ["i"],
  underline: ["u"],
  strikethrough: ["s"],
  code: ["code"],
  pre: ["pre"],
  spoiler: ["span", "spoiler"],
  blockquote: ["blockquote"],
  expandable_blockquote: ["blockquote", "expandable"],
  text_link: ["span", "mention"],
};
const BLOCKS = ["pre", "blockquote", "expandable_blockquote"];
const LITERAL = ["code", "pre", "text_link"];
const SUIT = /([♠♣♦♥]\uFE0F?)/;
const COMMAND_OR_LINK = /((?<![\p{L}\p{N}_/])\/[A-Za-z]\w*(?:@\w+)?(?![\p{L}\p{N}/])|https?:\/\/\S*[^\s.,!?)])/u;

export function formatted(text, entities = []) {
  const waiting = entities.filter((entity) => entity.type in TAGS);

  function between(start, end, literal) {
    const nodes = [];
    const plain = (to) => nodes.push(...(literal ? withSuits : withLinks)(text.slice(start, to)));
    while (waiting.length && waiting[0].offset < end) {
      const entity = waiting.shift();
      const stop = entity.offset + entity.length;
      plain(entity.offset);
      nodes.push(wrap(entity, between(entity.offset, stop, literal || LITERAL.includes(entity.type))));
      // A block ends its line by itself.
      start = BLOCKS.includes(entity.type) && text[stop] === "\n" ? stop + 1 : stop;
    }
    plain(end);
    return nodes;
  }

  return between(0, text.length, false);
}

function wrap(entity, children) {
  if (entity.url && !entity.url.startsWith("tg://user")) return link("url", entity.url, children);
  const [tag, className] = TAGS[entity.type];
  const node = element(tag, className, ...children);
  if (className === "spoiler" || className === "expandable") node.tabIndex = 0;
  return node;
}

function withLinks(text) {
  return text
    .split(COMMAND_OR_LINK)
    .flatMap((part, index) => (index % 2 ? link(part[0] === "/" ? "command" : "url", part, [part]) : withSuits(part)));
}

export function withSuits(text) {
  const suit = (sign) => element("span", sign.length > 1 ? "suit" : "suit-sign", sign);
  return text.split(SUIT).map((part, index) => (index % 2 ? suit(part) : part));
}

function link(kind, target, children) {
  const node = element("span", "link", ...children);
  node.dataset[kind] = target;
  node.role = "link";
  node.tabIndex = 0;
  return node;
}
