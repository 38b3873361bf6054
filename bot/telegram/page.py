"""A message as a screen describes it, with no Telegram types."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Literal, NamedTuple

from bot.display.text import length

MAX_TEXT, MAX_CAPTION, MAX_POP_UP = 4096, 1024, 200
_OUTLINES = str.maketrans("♠♣", "♤♧")
Style = Literal["primary", "success", "danger"]


class Button(NamedTuple):
    text: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None
    app: str | None = None  # the address of a Mini App, which only a private chat's button can open


Row = Sequence[Button]


@dataclass(frozen=True, slots=True)
class Page:
    """With a photo or a document, the text is its caption, and stands alone where pictures are forbidden."""

    text: str  # HTML
    rows: Sequence[Row] = ()
    photo: bytes | None = None
    document: tuple[str, bytes] | None = None  # a file's name and content

    def outlined(self) -> "Page":
        """With ♤ and ♧, since clients draw the black suits as dark emoji, which a dark theme swallows."""
        rows = [[button._replace(text=button.text.translate(_OUTLINES)) for button in row] for row in self.rows]
        return replace(self, text=self.text.translate(_OUTLINES), rows=rows)

    @property
    def digest(self) -> str:
        buttons = ("\1".join(f"{b.text}\0{b.data or b.url or b.app}\0{b.style}" for b in row) for row in self.rows)
        return blake2b("\2".join((self.text, *buttons)).encode(errors="replace"), digest_size=8).hexdigest()


def visible_length(text: str) -> int:
    """Without the markup."""
    return length(html.unescape(re.sub(r"<[^>]*>", "", text)))


def clipped(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
