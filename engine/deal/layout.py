"""How the cards were dealt, and the hash that lets players check it."""

from dataclasses import dataclass
from hashlib import sha256
from random import Random

from engine.cards import DECK, Cards, write_cards
from engine.terms import Terms


@dataclass(frozen=True, slots=True)
class Layout:
    hands: tuple[Cards, ...]  # by seat, the dummy's included; empty for a dealer who sits out
    talon: Cards

    @staticmethod
    def shuffled(terms: Terms, random: Random) -> "Layout":
        deck = random.sample(DECK, len(DECK))
        pairs = [tuple(deck[place : place + 2]) for place in range(0, len(deck), 2)]
        talon = pairs.pop(-1 if terms.players == 4 else 3)
        hands = {seat: tuple(sorted(sum(pairs[place::3], ()))) for place, seat in enumerate(terms.order)}
        return Layout(tuple(hands.get(seat, ()) for seat in range(terms.seats)), talon)

    def salted(self, salt: str) -> str:
        """The text that is hashed: the salt, each seat's cards in order, and the talon."""
        return "/".join((salt, *(write_cards(sorted(hand)) for hand in self.hands), write_cards(self.talon)))

    def hash(self, salt: str) -> str:
        return sha256(self.salted(salt).encode()).hexdigest()
