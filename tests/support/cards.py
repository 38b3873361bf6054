from random import Random

from bot.tables.card_source import Shuffle
from engine.cards import parse_cards
from engine.deal.layout import Layout


class SetCards(Shuffle):
    """Seeded. While `cards` has any, every deal has those hands, from the first hand on, and then that talon."""

    def __init__(self, *cards):
        super().__init__(Random(5))
        self.cards = list(cards)

    def deal(self, terms):
        if not self.cards:
            return super().deal(terms)
        hands = dict(zip(terms.order, map(parse_cards, self.cards), strict=False))
        return Layout(tuple(hands.get(seat, ()) for seat in range(terms.seats)), parse_cards(self.cards[3]))
