"""What is settled before the cards are dealt: who sits where, and what earlier deals left behind."""

from dataclasses import dataclass
from functools import cached_property

from engine.cards import Suit
from engine.contracts import Contract
from engine.rules import Rules

DUMMY = 2  # with two players, the seat of the third hand
_MAX_DARK_DOUBLINGS = 3


@dataclass(frozen=True)
class Terms:
    rules: Rules
    players: int
    dealer: int
    allpasses: int = 0  # in the series so far
    dark_allpasses: int = 0  # in a row, just before this deal
    bombs: tuple[int, ...] = (1, 1, 1, 1)  # each seat's oldest, 1 for none
    compulsory: bool = False  # one of Classic's opening all-passes

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The three seats with cards, clockwise from the first hand."""
        if self.players == 2:
            return (1 - self.dealer, DUMMY, self.dealer)
        return tuple((self.dealer + step) % self.players for step in (1, 2, 3))

    @cached_property
    def bidders(self) -> tuple[int, ...]:
        """The players with cards, clockwise from the first hand."""
        return tuple(seat for seat in self.order if seat != self.dummy)

    @property
    def dummy(self) -> int | None:
        return DUMMY if self.players == 2 else None

    @property
    def sitting_out(self) -> int | None:
        return self.dealer if self.players == 4 else None

    @property
    def seats(self) -> int:
        """How many seats there are, the dummy's included."""
        return max(self.players, 3)

    def defenders(self, declarer: int) -> tuple[int, ...]:
        """The defending players in speaking order: with two players, only one."""
        place = self.bidders.index(declarer)
        return self.bidders[place + 1 :] + self.bidders[:place]

    def checked(self, contract: Contract) -> bool:
        return contract.level == 10 and self.rules.ten == "checked"

    def stalingrad(self, contract: Contract) -> bool:
        return self.rules.stalingrad and contract == Contract(6, Suit.SPADES)

    @property
    def allpass_price(self) -> int:
        return _nth(self.rules.allpass_prices, self.allpasses)

    @property
    def lowest_level(self) -> int:
        return _nth(self.rules.allpass_exit, self.allpasses)

    @property
    def dark_doublings(self) -> int:
        """How often a dark pass now doubles the all-pass; it also lifts the lowest bid that far above six."""
        return 1 if self.compulsory else min(self.dark_allpasses + 1, _MAX_DARK_DOUBLINGS)

    @property
    def talon_leads(self) -> bool:
        """Whether the talon opens the first two tricks of an all-pass."""
        return self.players > 2 and self.rules.allpass_talon == "leads" and not self.rules.traits.allpass_in_whists


def _nth(figures: tuple[int, ...], place: int) -> int:
    return figures[min(place, len(figures) - 1)]
