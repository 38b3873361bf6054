"""Controls, blocks and panels."""

import html
import re
from collections.abc import Iterable
from typing import Any

from bot.tables import command_text, commands
from bot.tables.commands import Command

Json = dict[str, Any]
_TAG = re.compile(r"<[^>]*>")


def plain(text: str) -> str:
    """From the HTML that the chat is sent, in which whatever people wrote is escaped."""
    return html.unescape(_TAG.sub("", text)).replace("\ufe0f", "")


def plain_lines(*texts: str | None) -> list[str]:
    return [line for text in texts if text for line in plain(text).split("\n") if line]


def control(label: str, command: Command, **more: object) -> Json:
    made = {"label": label, "do": ":".join(command_text.write(command))}
    return made | ({"move": str(command.move)} if isinstance(command, commands.MakeFreeMove) else {}) | _given(more)


def opener(label: str, panel: str, **more: object) -> Json:
    return {"label": label, "open": panel} | _given(more)


def block(controls: Iterable[Json] = (), **more: object) -> Json:
    return _given({"controls": list(controls), **more})


def panel(name: str, title: str, blocks: Iterable[Json], **more: object) -> Json:
    return {"name": name, "title": title, "blocks": [each for each in blocks if each.keys() - {"layout"}]} | _given(
        more
    )


def _given(fields: dict[str, object]) -> Json:
    return {name: value for name, value in fields.items() if value}
