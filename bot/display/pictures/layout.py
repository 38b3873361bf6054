"""A problem or a moment of a deal, laid out as in the books: West on the left, East on the right, South below."""

import re
from dataclasses import dataclass

from bot.display.pictures.canvas import WIDTH, Canvas, Point, blend
from bot.display.pictures.card_faces import CARD_HEIGHT, CARD_WIDTH, FELT, GOLD, Faces
from bot.display.pictures.lettering import Style, drawable, shown_names
from engine.cards import SUITS, Card, Cards

_WEST, _EAST, _SOUTH = range(3)
_MARGIN, _SIDE_WIDTH, _SUIT_PITCH = 24, 380, CARD_HEIGHT + 12
_PLATE, _NOTE, _TITLE_PITCH = 60, 42, 52
_SOUTH_SCALE, _PILE_SCALE = 1.2, 0.85
_TITLE = Style(40, bold=True)
_CHALK, _DARK_FELT = "#f4f7f2", blend("#000000", FELT, 0.3)


@dataclass(frozen=True)
class Hand:
    name: str
    seat_label: str
    """Shown for a name that the font cannot draw."""
    cards: Cards
    note: str = ""
    """A short line under the name, such as the player's call or tricks."""
    face_down: int = 0


@dataclass(frozen=True)
class Pile:
    """The talon or the discard."""

    label: str
    cards: Cards


@dataclass(frozen=True)
class LayoutPicture:
    hands: tuple[Hand, Hand, Hand]
    """West, East, South: clockwise. `trick` and `turn` name a hand by its index here."""
    ranks: tuple[str, ...]
    """How the eight ranks are written, from the seven up to the ace."""
    title: str = ""
    talon: Pile | None = None
    discard: Pile | None = None
    trick: tuple[tuple[int, Card], ...] = ()
    """Who played what, in order."""
    turn: int | None = None
    highlighted: frozenset[Card] = frozenset()

    def __post_init__(self) -> None:
        if len(self.hands) != 3 or any(len(hand.cards) > 12 for hand in self.hands):
            raise ValueError("a layout has three hands of up to twelve cards")
        if len(self.ranks) != 8:
            raise ValueError(f"there are eight ranks to name, not {len(self.ranks)}")
        if not {self.turn or 0, *(hand for hand, _ in self.trick)} <= {_WEST, _EAST, _SOUTH}:
            raise ValueError("a hand is 0 for West, 1 for East or 2 for South")


def draw_layout(layout: LayoutPicture) -> bytes:
    title = _TITLE.wrap(drawable(layout.title), WIDTH - 2 * _MARGIN, most_lines=2)
    banner = len(title) * _TITLE_PITCH + 36 if title else 0
    west, east, south = layout.hands
    sides_top = banner + _MARGIN + _PLATE + (_NOTE if west.note or east.note else 0) + 16
    south_top = sides_top + 4 * _SUIT_PITCH + 24
    south_plate = south_top + round(CARD_HEIGHT * _SOUTH_SCALE) + 20
    canvas = Canvas(WIDTH, south_plate + _PLATE + (_NOTE if south.note else 0) + _MARGIN, FELT)
    faces = Faces(canvas, layout.ranks, layout.highlighted)

    if title:
        canvas.box((0, 0, WIDTH, banner), 0, _DARK_FELT)
    for number, line in enumerate(title):
        _write_with_suits(canvas, (WIDTH / 2, 58 + number * _TITLE_PITCH), line, _TITLE)

    inset = _MARGIN + _SIDE_WIDTH / 2
    plates = (inset, banner + _MARGIN), (WIDTH - inset, banner + _MARGIN), (WIDTH / 2, south_plate)
    names = shown_names([hand.name for hand in layout.hands], [hand.seat_label for hand in layout.hands])
    for number, (hand, name, at) in enumerate(zip(layout.hands, names, plates, strict=True)):
        _draw_plate(canvas, name, hand.note, at, on_turn=number == layout.turn)
    _draw_side_hand(faces, west, (_MARGIN, sides_top), align=0)
    _draw_side_hand(faces, east, (WIDTH - _MARGIN, sides_top), align=1)
    faces.backs(south.face_down, (WIDTH / 2, south_top), 0.5)
    faces.fan(_sorted(south.cards), (WIDTH / 2, south_top), WIDTH - 2 * _MARGIN, 0.5, _SOUTH_SCALE)

    piles = [pile for pile in (layout.talon, layout.discard) if pile and pile.cards]
    for number, pile in enumerate(piles):
        _draw_pile(faces, pile, banner + _MARGIN + number * 164)
    _draw_trick(faces, layout.trick, south_top - 312 if piles else sides_top + 140)
    return canvas.png()


def _sorted(cards: Cards) -> list[Card]:
    return sorted(cards, key=lambda card: (card.suit, -card.rank))


def _write_with_suits(canvas: Canvas, middle: Point, text: str, style: Style) -> None:
    x = middle[0] - style.width(text) / 2
    for run in re.split("([♦♥])", text):
        canvas.text((x, middle[1]), run, style, "#ff8f87" if run in ("♦", "♥") else _CHALK)
        x += style.width(run)


def _draw_plate(canvas: Canvas, name: str, note: str, top_middle: Point, *, on_turn: bool) -> None:
    x, y = top_middle
    half, room = _SIDE_WIDTH / 2, _SIDE_WIDTH - 36
    canvas.box((x - half, y, x + half, y + _PLATE), _PLATE / 2, GOLD if on_turn else _DARK_FELT)
    name = ("▶ " if on_turn else "") + name
    style = Style(36, bold=True).shrunk(name, room, 28)
    canvas.text((x, y + _PLATE / 2), style.clip(name, room), style, "#2b2200" if on_turn else _CHALK, "mm")
    _write_with_suits(canvas, (x, y + _PLATE + 36), Style(30).clip(drawable(note), _SIDE_WIDTH), Style(30))


def _draw_side_hand(faces: Faces, hand: Hand, at: Point, align: int) -> None:
    """One row a suit. A void keeps its row, since it tells as much as a card."""
    if hand.face_down:
        faces.backs(hand.face_down, at, align)
        return
    for suit in SUITS:
        y = at[1] + suit * _SUIT_PITCH
        if row := [card for card in _sorted(hand.cards) if card.suit == suit]:
            faces.fan(row, (at[0], y), _SIDE_WIDTH, align)
        else:
            x, faint = at[0] - align * CARD_WIDTH, blend(_CHALK, FELT, 0.22)
            faces.canvas.box((x, y, x + CARD_WIDTH, y + CARD_HEIGHT), 11, None, faint, 2)
            faces.canvas.text((x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2), suit.sign, Style(56), faint, "mm")


def _draw_pile(faces: Faces, pile: Pile, top: float) -> None:
    room = WIDTH - 2 * (_MARGIN + _SIDE_WIDTH) - 24
    faces.canvas.text((WIDTH / 2, top + 26), Style(30).clip(drawable(pile.label), room), Style(30), _CHALK, "ms")
    faces.fan(pile.cards, (WIDTH / 2, top + 38), room, 0.5, _PILE_SCALE)


def _draw_trick(faces: Faces, trick: tuple[tuple[int, Card], ...], top: float) -> None:
    """Each card lies on its player's side."""
    x = WIDTH / 2 - CARD_WIDTH / 2
    corners = (x - 58, top), (x + 58, top), (x, top + CARD_HEIGHT + 12)
    if trick:
        faces.canvas.box((WIDTH / 2 - 124, top - 18, WIDTH / 2 + 124, top + 2 * CARD_HEIGHT + 32), 28, _DARK_FELT)
    for hand, card in trick:
        faces.draw(card, corners[hand])
