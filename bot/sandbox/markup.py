"""Telegram's HTML dialect, parsed into plain text and entities.

The standard library's parser forgives what Telegram refuses, and those refusals are the point here.
"""

import re
from typing import NamedTuple

from bot.sandbox.wire import ApiError, bad_request, utf16_length

_KINDS = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    **dict.fromkeys(("u", "ins"), "underline"),
    **dict.fromkeys(("s", "strike", "del"), "strikethrough"),
    **dict.fromkeys(("tg-spoiler", "span"), "spoiler"),
    "code": "code",
    "pre": "pre",
    "a": "text_link",
    "blockquote": "blockquote",
}
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)))?""")
_TAG_NAME = re.compile(r"<(/?)([^\s>]*)")
_TAG_END = re.compile(r"\s*>")
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#(\d{1,7})|#x([0-9A-Fa-f]{1,6}));?")
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_LINK = re.compile(r"(https?|tg)://\S+", re.IGNORECASE)
_COMMAND = re.compile(r"(?<![\w/])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/])")
_BLANKS = " \n\r\t"


class Entity(NamedTuple):
    """A formatted stretch of text, measured in UTF-16 units."""

    type: str
    offset: int
    length: int
    url: str | None = None


class Formatted(NamedTuple):
    text: str
    entities: tuple[Entity, ...] = ()


class _OpenTag(NamedTuple):
    name: str
    kind: str
    offset: int
    url: str | None


def parse_plain(text: str) -> Formatted:
    """Text without markup, in which Telegram still finds the commands."""
    text = text.strip(_BLANKS)
    commands = (
        Entity("bot_command", utf16_length(text[: found.start()]), len(found[0])) for found in _COMMAND.finditer(text)
    )
    return Formatted(text, tuple(commands))


def parse_html(source: str) -> Formatted:
    pieces: list[str] = []
    entities: list[Entity] = []
    stack: list[_OpenTag] = []
    position = offset = 0
    while True:
        tag = _TAG_NAME.search(source, position)
        piece = _unescape(source[position : tag.start() if tag else None])
        pieces.append(piece)
        offset += utf16_length(piece)
        if tag is None:
            break
        if tag[1]:
            opened, position = _close_tag(tag, stack)
            # Telegram shows a link with a bad address as plain text.
            if opened.kind != "text_link" or _LINK.fullmatch(opened.url or ""):
                entities.append(Entity(opened.kind, opened.offset, offset - opened.offset, opened.url))
        else:
            opened, position = _open_tag(tag, offset)
            stack.append(opened)
    if stack:
        raise bad_request(f"can't parse entities: Can't find end tag corresponding to start tag \"{stack[-1].name}\"")
    return _trimmed("".join(pieces), entities)


def _open_tag(tag: re.Match[str], offset: int) -> tuple[_OpenTag, int]:
    name, position = tag[2].lower(), tag.end()
    if name not in _KINDS:
        raise _unparsable(f'Unsupported start tag "{name}"', tag)
    attributes = {}
    while attribute := _ATTRIBUTE.match(tag.string, position):
        attributes[attribute[1].lower()] = _unescape(attribute[2] or attribute[3] or attribute[4] or "")
        position = attribute.end()
    end = _TAG_END.match(tag.string, position)
    if end is None:
        raise _unparsable("Unclosed start tag", tag)
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable('Tag "span" must have class "tg-spoiler"', tag)
    kind = "expandable_blockquote" if name == "blockquote" and "expandable" in attributes else _KINDS[name]
    return _OpenTag(name, kind, offset, attributes.get("href") if name == "a" else None), end.end()


def _close_tag(tag: re.Match[str], stack: list[_OpenTag]) -> tuple[_OpenTag, int]:
    if not stack:
        raise _unparsable("Unexpected end tag", tag)
    end = _TAG_END.match(tag.string, tag.end())
    if end is None:
        raise _unparsable("Unclosed end tag", tag)
    opened, name = stack.pop(), tag[2].lower()
    if name and name != opened.name:
        raise _unparsable("Unmatched end tag", tag, f', expected "</{opened.name}>", found "</{name}>"')
    return opened, end.end()


def _unparsable(problem: str, tag: re.Match[str], detail: str = "") -> ApiError:
    byte_offset = len(tag.string[: tag.start()].encode())
    return bad_request(f"can't parse entities: {problem} at byte offset {byte_offset}{detail}")


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return _NAMED[reference[1]]
    code = int(reference[2]) if reference[2] else int(reference[3], 16)
    return chr(code) if 0 < code <= 0x10FFFF else reference[0]


def _trimmed(text: str, entities: list[Entity]) -> Formatted:
    """Drops the blanks around the text, as Telegram does, and orders the entities outermost first."""
    cut = len(text) - len(text.lstrip(_BLANKS))
    text = text.strip(_BLANKS)
    size = utf16_length(text)
    kept = []
    for kind, offset, length, url in reversed(entities):
        start, end = max(offset - cut, 0), min(offset + length - cut, size)
        if start < end:
            kept.append(Entity(kind, start, end - start, url))
    return Formatted(text, tuple(sorted(kept, key=lambda entity: (entity.offset, -entity.length))))
