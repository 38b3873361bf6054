"""Open hands side by side, a row a suit, as players lay them out."""

import unicodedata
from collections.abc import Sequence

from bot.display import terms
from bot.display.i18n import remembered
from bot.display.names import as_html
from engine.cards import Cards

_PHONE_WIDTH = 33  # monospaced characters in a message on a 375-point screen
_GAP = 2


@remembered
def hand_columns(*hands: tuple[str, Cards]) -> str:
    """From plain names. Each column repeats its suit's sign, so rows line up however wide a client draws that."""
    names = [name for name, _cards in hands]
    for between in (" ", ""):
        columns = [terms.suit_rows(cards, between) for _name, cards in hands]
        headed = [[name, *rows] for name, rows in zip(names, columns, strict=True)]
        if all(map(_lines_up, names)) and _fits(headed):
            return _table(headed)
    return " | ".join(map(as_html, names)) + "\n" + _table(columns)


def _width(text: str) -> int:
    return sum(2 if letter in "♠♣♦♥🤖" else letter != "\ufe0f" for letter in text)


def _lines_up(name: str) -> bool:
    """Other scripts come from fonts that are not monospaced."""
    scripts = ("LATIN", "CYRILLIC", "GREEK", "ROBOT")
    return all(letter.isascii() or unicodedata.name(letter, "").startswith(scripts) for letter in name)


def _fits(columns: Sequence[Sequence[str]]) -> bool:
    return sum(max(map(_width, column)) + _GAP for column in columns) - _GAP <= _PHONE_WIDTH


def _table(columns: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, column)) + _GAP for column in columns]
    rows = (
        "".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in zip(*columns, strict=True)
    )
    return "\n".join(f"<code>{as_html(row.rstrip())}</code>" for row in rows)
