"""The shipped font, and how any text is made fit for it."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont, features

SUPERSAMPLING = 2
"""Pillow does not smooth the edges of shapes, so all is drawn this many times larger and then shrunk."""

# Without Raqm, which needs the system's FriBiDi, Hebrew and Arabic would come out backwards and unjoined.
SHAPES_TEXT = bool(features.check("raqm"))
DIRECTION = "ltr" if SHAPES_TEXT else None

_FONTS = Path(__file__).with_name("fonts")
_LONGEST_TEXT = 300
_NON_JOINER = "\u200c"  # Part of Persian spelling.


class Style(NamedTuple):
    size: int
    bold: bool = False

    @property
    def font(self) -> ImageFont.FreeTypeFont:
        return _font(self.size * SUPERSAMPLING, self.bold)

    def width(self, text: str) -> float:
        return self.font.getlength(text, direction=DIRECTION) / SUPERSAMPLING

    def shrunk(self, text: str, room: float, smallest: int) -> "Style":
        """The largest size up to this one at which the text fits, or else the smallest."""
        style = self
        while style.size > smallest and (width := style.width(text)) > room:
            style = style._replace(size=max(smallest, int(style.size * room / width)))
        return style

    def clip(self, text: str, room: float) -> str:
        if self.width(text) <= room:
            return text
        while text and self.width(f"{text}…") > room:
            text = text[:-1].rstrip()
        # The mark keeps the dots at the end of a right-to-left word, which is its left.
        return f"{text}…\u200f" if text and _runs_leftwards(text[-1]) else f"{text}…"

    def wrap(self, text: str, room: float, most_lines: int) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and (len(lines) == most_lines or self.width(f"{lines[-1]} {word}") <= room):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return [self.clip(line, room) for line in lines]


@lru_cache(maxsize=128)
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"), pixels)


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    def look(text: str, font: ImageFont.FreeTypeFont) -> bytes:
        return bytes(font.getmask(text))

    # A missing character is drawn as the same box as one that Unicode will never assign.
    return all(look(character, font) != look("\uffff", font) for font in (_font(24, False), _font(24, True)))


def _runs_leftwards(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _can_draw(character: str) -> bool:
    if unicodedata.category(character).startswith("C") or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return SHAPES_TEXT and character == _NON_JOINER
    if not SHAPES_TEXT and _runs_leftwards(character):
        return False
    return _has_glyph(character)


def _drawable_form(character: str) -> str:
    """Empty if there is none. Ornate letters become plain, and Georgian capitals, which the font lacks, small."""
    forms = (character, unicodedata.normalize("NFKC", character), character.lower())
    return next((form for form in forms if all(map(_can_draw, form))), "")


def drawable(text: str) -> str:
    """One line, less what the font lacks, control characters and towers of accents."""
    kept: list[str] = []
    accents = 0
    for character in unicodedata.normalize("NFC", " ".join(text[:_LONGEST_TEXT].split())):
        accents = accents + 1 if unicodedata.category(character).startswith("M") else 0
        if not accents or (accents <= 2 and kept and kept[-1].strip()):
            kept.append(_drawable_form(character))
    return " ".join("".join(kept).split())


def shown_names(names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """A seat's label stands in for a name that the font would lose, or make look like another."""
    shown = [_readable(name) or label for name, label in zip(names, labels, strict=True)]
    for _round in names:  # a label may in turn be someone's name
        shown = [label if shown.count(name) > 1 else name for name, label in zip(shown, labels, strict=True)]
    return shown


def _readable(name: str) -> str:
    """Empty unless most of it is left. A word with letters missing is another word, so it is left out whole."""
    words = unicodedata.normalize("NFC", name[:_LONGEST_TEXT]).split()
    whole = [word for word in words if all(_drawable_form(letter) for letter in word if letter.isalpha())]
    kept = drawable(" ".join(whole))
    letters = sum(map(str.isalpha, kept))
    if not letters:
        return kept if kept == name and any(map(str.isdigit, kept)) else ""
    return kept if 2 * letters > sum(map(str.isalpha, "".join(words))) else ""
