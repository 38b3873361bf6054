"""Playing cards on a green table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.display.pictures.canvas import Canvas, Point, blend
from bot.display.pictures.lettering import Style, drawable
from engine.cards import Card, Suit

FELT = "#1b5e46"
GOLD = "#ffd45e"
CARD_WIDTH, CARD_HEIGHT = 96, 128
RED_SUITS = (Suit.DIAMONDS, Suit.HEARTS)

_WIDEST_STEP, _SUIT_GAP, _BACK_STEP = 76, 12, 24


@dataclass(frozen=True)
class Faces:
    canvas: Canvas
    ranks: Sequence[str]
    highlighted: frozenset[Card]

    def draw(self, card: Card, corner: Point, scale: float = 1, showing: float | None = None) -> None:
        """`showing` is how much of its width the next card leaves uncovered."""
        x, y = corner
        right, bottom, radius = x + CARD_WIDTH * scale, y + CARD_HEIGHT * scale, 11 * scale
        lit = card in self.highlighted
        self.canvas.box((x, y + 4, right, bottom + 4), radius, blend("#000000", FELT, 0.3))
        self.canvas.box((x, y, right, bottom), radius, GOLD if lit else "#fffefa", "#a87400" if lit else "#8d9692", 2)
        ink = "#c8102e" if card.suit in RED_SUITS else "#16191f"
        strip = showing or right - x
        rank, style = drawable(self.ranks[card.rank]), Style(round(44 * scale), bold=True)
        self.canvas.squeezed_text((x + strip / 2 + 1, y + 48 * scale), rank, style, ink, strip - 10)
        style = Style(round(56 * scale)).shrunk(card.suit.sign, strip - 2, 1)
        self.canvas.text((x + strip / 2 + 1, y + 106 * scale), card.suit.sign, style, ink, "ms")

    def backs(self, count: int, at: Point, align: float) -> None:
        left, y = at[0] - (CARD_WIDTH + _BACK_STEP * (count - 1)) * align, at[1]
        for x in (left + _BACK_STEP * number for number in range(count)):
            self.canvas.box((x, y, x + CARD_WIDTH, y + CARD_HEIGHT), 11, "#8c2f39", "#fffefa", 4)

    def fan(self, cards: Sequence[Card], at: Point, room: float, align: float, scale: float = 1) -> None:
        """Overlapping cards in a row. `at` is its top left, middle or right, as `align` is 0, 0.5 or 1."""
        if not cards:
            return
        gaps = [_SUIT_GAP * (one.suit != other.suit) for one, other in pairwise(cards)]
        fixed = CARD_WIDTH * scale + sum(gaps)
        step = min(_WIDEST_STEP * scale, (room - fixed) / max(1, len(gaps)))
        x = at[0] - (fixed + step * len(gaps)) * align
        for card, gap in zip(cards, gaps, strict=False):
            self.draw(card, (x, at[1]), scale, step + gap)
            x += step + gap
        self.draw(cards[-1], (x, at[1]), scale)
