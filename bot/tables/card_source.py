"""Where a table's cards come from."""

from random import Random, SystemRandom
from typing import Protocol

from engine.deal.layout import Layout
from engine.terms import Terms


class CardSource(Protocol):
    def draw_seats(self, players: int) -> tuple[list[int], int]:
        """The players, by the order in which they sat down, as they sit clockwise; and the first dealer's seat."""

    def deal(self, terms: Terms) -> Layout: ...


class Shuffle:
    """By lot, and by default from the system's secure generator."""

    def __init__(self, random: Random | None = None) -> None:
        self._random = random or SystemRandom()

    def draw_seats(self, players: int) -> tuple[list[int], int]:
        order = list(range(players))
        self._random.shuffle(order)
        return order, self._random.randrange(players)

    def deal(self, terms: Terms) -> Layout:
        return Layout.shuffled(terms, self._random)
