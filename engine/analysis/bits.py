"""Sets of cards as integers: eight bits a suit, the seven lowest."""

from collections.abc import Iterator, Sequence

from engine.cards import Card, to_bits

EVERY_CARD = (1 << 32) - 1
SUIT_BITS = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)


def members(cards: int) -> Iterator[int]:
    """From the lowest up."""
    while cards:
        bit = cards & -cards
        yield bit.bit_length() - 1
        cards ^= bit


def holdings(cards: int) -> tuple[int, int, int, int]:
    return cards & 255, cards >> 8 & 255, cards >> 16 & 255, cards >> 24


def above(card: int) -> int:
    """The higher cards of its suit."""
    return SUIT_BITS[card >> 3] & -(2 << card)


def below(card: int) -> int:
    """The lower cards of its suit."""
    return SUIT_BITS[card >> 3] & ((1 << card) - 1)


def legal(hand: int, led: int | None, trump: int | None) -> int:
    if led is None:
        return hand
    return hand & SUIT_BITS[led] or (trump is not None and hand & SUIT_BITS[trump]) or hand


def beats(card: int, best: int, trump: int | None) -> bool:
    """Whether a card takes the trick from the one that holds it."""
    return card > best if card >> 3 == best >> 3 else card >> 3 == trump


def distinct(cards: int, live: int) -> list[int]:
    """The lowest of each run of cards that no other card in `live` splits: the rest play the same."""
    return [card for card in members(cards) if not cards & 1 << (live & below(card)).bit_length() >> 1]


def run_heads(cards: Sequence[Card], live: int) -> dict[Card, Card]:
    """For each card, the first in the list of those that play the same as it."""
    runs, firsts = distinct(to_bits(cards), live), dict[int, Card]()
    return {card: firsts.setdefault(max(run for run in runs if run <= card), card) for card in cards}


def always_ducks(hand: int, others: int) -> bool:
    """Whether a hand that is not on lead can stay under every trick, however the other cards lie."""
    return all(
        own < other
        for suit in SUIT_BITS
        for own, other in zip(members(hand & suit), members(others & suit), strict=False)
    )
