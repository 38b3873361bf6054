"""People's names, kept as text whatever they contain."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Protocol

from bot.display.i18n import _, pgettext
from engine.players import Level

_SHORT_NAME = 16  # UTF-16 units; with longer names a review would not fit its caption
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that draw nothing
_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRE", "LRO", "LRI", "FSI", "PDF", "PDI"}


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def level(self) -> Level | None: ...


def level_name(level: Level) -> str:
    return {
        "random": pgettext("level", "random"),
        "easy": pgettext("level", "easy"),
        "normal": pgettext("level", "normal"),
        "strong": pgettext("level", "strong"),
    }[level]


def plain_names(seats: Sequence[Named]) -> list[str]:
    """One for each seat, none blank and no two alike."""
    computers = iter((_("Alpha"), _("Beta"), _("Gamma"), _("Delta")))
    names: list[str] = []
    for number, seat in enumerate(seats, 1):
        base = (
            f"🤖 {next(computers)}" if seat.level else _legible(seat.name) or _("Player {number}").format(number=number)
        )
        name, copy = base, 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names.append(name)
    return names


def with_dummy(names: list[str]) -> list[str]:
    """By seat: two players have a third hand between them."""
    return [*names, _("Dummy")] if len(names) == 2 else names


def html_names(seats: Sequence[Named]) -> list[str]:
    return [as_html(name) for name in plain_names(seats)]


@lru_cache(maxsize=8192)
def as_html(text: str) -> str:
    """Right-to-left text is fenced off, or it would reorder the figures and cards beside it."""
    directions = [unicodedata.bidirectional(letter) for letter in text]
    if _RIGHT_TO_LEFT.isdisjoint(directions):
        return escape(text, quote=False)
    text = text.replace("\u2069", "")
    return "\u2068" + escape(text, quote=False) + "\u2069" * (1 + sum(d in ("RLI", "LRI", "FSI") for d in directions))


def shortened(name: str) -> str:
    units = name.encode("utf-16-le")
    return name if len(units) <= 2 * _SHORT_NAME else units[: 2 * _SHORT_NAME - 2].decode("utf-16-le", "ignore") + "…"


def mention(name_html: str, user: int | None) -> str:
    return f'<a href="tg://user?id={user}">{name_html}</a>' if user else name_html


@lru_cache(maxsize=8192)
def _legible(name: str) -> str:
    visible = any(unicodedata.category(letter)[0] not in "CZM" and letter not in _BLANKS for letter in name)
    return " ".join(name.split()) if visible else ""
