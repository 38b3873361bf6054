"""Suits and cards."""

from collections.abc import Iterable
from enum import IntEnum

from engine.errors import NotationError

RANKS = "789TJQKA"


class Suit(IntEnum):
    """In bidding order."""

    SPADES = 0
    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3

    @property
    def letter(self) -> str:
        return "scdh"[self]

    @property
    def sign(self) -> str:
        return "♠♣♦♥"[self]


SUITS = tuple(Suit)


class Card(int):
    """One of the 32 cards. Its number, 8 × suit + rank, is also its bit in a set of cards."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_NAME[text.lower()]
        except KeyError:
            raise NotationError(f"{text[:20]!r} is not a card: write a rank 7-9, T, J, Q, K or A and a suit") from None

    @property
    def suit(self) -> Suit:
        return SUITS[self >> 3]

    @property
    def rank(self) -> int:
        """0 for the seven up to 7 for the ace."""
        return self & 7

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return _NAMES[self]

    __str__ = __repr__


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(number) for number in range(32))
_NAMES = tuple(rank + suit.letter for suit in SUITS for rank in RANKS)
_BY_NAME = {str(card).lower(): card for card in DECK}


def parse_cards(text: str) -> Cards:
    """Cards separated by spaces, in the order written."""
    return tuple(Card.parse(word) for word in text.split())


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def to_bits(cards: Iterable[int]) -> int:
    bits = 0
    for card in cards:
        bits |= 1 << card
    return bits


def from_bits(bits: int) -> Cards:
    return tuple(card for card in DECK if bits >> card & 1)


def playable(hand: Cards, led: Suit | None, trump: Suit | None) -> Cards:
    """Follow suit; if void, trump; with neither, any card."""
    if led is None:
        return hand
    return (
        tuple(card for card in hand if card >> 3 == led) or tuple(card for card in hand if card >> 3 == trump) or hand
    )


def strength(card: Card, led: Suit, trump: Suit | None) -> int:
    """The card with the greatest strength takes the trick."""
    suit = card >> 3
    return card.rank + (16 if suit == trump else 8 if suit == led else 0)
