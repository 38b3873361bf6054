"""Controls, blocks and panels."""

import html
import re
from collections.abc import Iterable
from typing import Any

from bot.dialogs.frame import Choice
from bot.tables import command_text, commands
from bot.tables.commands import Command

Json = dict[str, Any]
_TAG = re.compile(r"<[^>]*>")


def plain(text: str) -> str:
    """From the HTML that the chat is sent, in which whatever people wrote is escaped."""
    return bare(html.unescape(_TAG.sub("", text)))


def bare(text: str) -> str:
    """Without the marks that make emoji of the suits."""
    return text.replace("\ufe0f", "")


def plain_lines(*texts: str | None) -> list[str]:
    return [line for text in texts if text for line in plain(text).split("\n") if line]


def control(label: str, command: Command, **more: object) -> Json:
    made = {"label": label, "do": ":".join(command_text.write(command))}
    return made | ({"move": str(command.move)} if isinstance(command, commands.MakeFreeMove) else {}) | _given(more)


def opener(label: str, panel: str, **more: object) -> Json:
    return {"label": label, "open": panel} | _given(more)


def next_table(label: str, **more: object) -> Json:
    """The page takes a control with no words after its token for one that only holds a place."""
    return {"label": label, "do": "next:table"} | _given(more)


def choice_control(choice: Choice) -> Json:
    leads = {"open": choice.go, "do": choice.do and f"study:{choice.do}", "href": choice.url, "stay": bool(choice.do)}
    card = None if choice.card is None else str(choice.card)
    return {"label": bare(choice.label)} | _given(leads | {"style": choice.style, "card": card, "note": choice.note})


def block(controls: Iterable[Json] = (), **more: object) -> Json:
    return _given({"controls": list(controls), **more})


def panel(name: str, title: str, blocks: Iterable[Json], **more: object) -> Json:
    return {"name": name, "title": title, "blocks": [each for each in blocks if each.keys() - {"layout"}]} | _given(
        more
    )


def _given(fields: dict[str, object]) -> Json:
    return {name: value for name, value in fields.items() if value}
